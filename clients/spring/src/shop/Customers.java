package shop;

import org.neo4j.driver.types.Point;
import org.springframework.data.geo.Distance;
import org.springframework.data.neo4j.repository.Neo4jRepository;

import java.time.LocalDate;
import java.util.List;

interface Customers extends Neo4jRepository<Customer, String> {
    interface Named {
        String getName();
    }

    List<Named> findByNameLikeIgnoreCase(String part);

    List<Named> findBySinceBetween(LocalDate first, LocalDate last);

    List<Named> findByHomeNear(Point place, Distance within);

    List<Named> findByVisitsBranchTown(String town);
}

package shop;

import org.neo4j.driver.types.Point;
import org.springframework.data.neo4j.core.schema.GeneratedValue;
import org.springframework.data.neo4j.core.schema.Id;
import org.springframework.data.neo4j.core.schema.Node;
import org.springframework.data.neo4j.core.schema.Relationship;
import org.springframework.data.neo4j.core.schema.RelationshipId;
import org.springframework.data.neo4j.core.schema.RelationshipProperties;
import org.springframework.data.neo4j.core.schema.TargetNode;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/// Is known by its element id, and has relationships with properties.
@Node
class Customer {
    @Id @GeneratedValue String id;
    String name;
    LocalDate since;
    Point home;

    @Relationship("VISITED")
    List<Visit> visits = new ArrayList<>();

    Customer(String name, LocalDate since, Point home) {
        this.name = name;
        this.since = since;
        this.home = home;
    }

    @RelationshipProperties
    static class Visit {
        @RelationshipId String id;
        int stars;
        @TargetNode Branch branch;

        Visit(int stars, Branch branch) {
            this.stars = stars;
            this.branch = branch;
        }
    }

    /// Is known by its integer id, as in applications from before Neo4j 5.
    @Node("Branch")
    static class Branch {
        @Id @GeneratedValue Long id;
        String town;

        Branch(String town) {
            this.town = town;
        }
    }
}

package shop;

import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Window;
import org.springframework.data.neo4j.repository.Neo4jRepository;
import org.springframework.data.neo4j.repository.query.Query;

import java.util.List;

interface Products extends Neo4jRepository<Product, String> {
    Page<Product> findByPriceLessThan(double limit, Pageable page);

    Window<Product> findTop2ByOrderByPrice(ScrollPosition position);

    List<Product> findByPartsName(String part);

    long deleteByNameStartingWith(String prefix);

    @Query("MATCH p = (n:Product {name: $name})-[:MADE_OF*]->() RETURN n, collect(nodes(p)), collect(relationships(p))")
    Product withAllParts(String name);
}

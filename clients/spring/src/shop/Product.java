package shop;

import org.springframework.data.annotation.Version;
import org.springframework.data.neo4j.core.schema.DynamicLabels;
import org.springframework.data.neo4j.core.schema.Id;
import org.springframework.data.neo4j.core.schema.Node;
import org.springframework.data.neo4j.core.schema.Relationship;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Has a key of its own, a version, labels that vary, and a relationship to its own kind.
@Node
class Product {
    @Id String name;
    @Version Long version;
    double price;
    @DynamicLabels Set<String> flags = new HashSet<>();

    @Relationship("MADE_OF")
    List<Product> parts = new ArrayList<>();

    Product(String name, double price) {
        this.name = name;
        this.price = price;
    }
}

package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.Point;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.health.contributor.ReactiveHealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.data.domain.Example;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.data.domain.Sort;
import org.springframework.data.geo.Distance;
import org.springframework.data.geo.Metrics;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.transaction.support.TransactionTemplate;

import shop.Customer.Branch;
import shop.Customer.Visit;
import shop.Customers.Named;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/// Spring Data Neo4j's repositories, as Spring Boot sets them up.
@SpringBootTest
class ShopTest {
    private static final Point OSLO = Values.point(4326, 10.75, 59.91).asPoint();
    private static final Point LONDON = Values.point(4326, 0, 51.5).asPoint();
    private static final LocalDate MAY_DAY = LocalDate.of(2020, 5, 1);

    @Autowired Products products;
    @Autowired Customers customers;
    @Autowired Neo4jClient client;
    @Autowired TransactionTemplate transactions;
    @Autowired ReactiveHealthIndicator neo4jHealthContributor;
    private Customer ada;

    @BeforeEach
    void stock() {
        products.deleteAll();
        customers.deleteAll();
        var bicycle = new Product("bicycle", 400);
        var wheel = new Product("wheel", 60);
        bicycle.parts.add(wheel);
        wheel.parts.add(new Product("spoke", 1));
        products.saveAll(List.of(bicycle, new Product("bell", 9)));

        ada = new Customer("Ada", MAY_DAY, OSLO);
        ada.visits.addAll(List.of(new Visit(5, new Branch("Oslo")), new Visit(2, new Branch("Bergen"))));
        customers.saveAll(List.of(ada, new Customer("Charles", MAY_DAY.plusYears(3), LONDON)));
    }

    @Test
    void theHealthCheckPasses() {
        assertThat(neo4jHealthContributor.health().block().getStatus()).isEqualTo(Status.UP);
    }

    @Test
    void anAggregateIsLoadedChangedAndSaved() {
        Customer loaded = customers.findById(ada.id).orElseThrow();
        assertThat(loaded).usingRecursiveComparison().ignoringCollectionOrder().isEqualTo(ada);
        loaded.visits.removeIf(visit -> visit.branch.town.equals("Bergen"));
        loaded.visits.get(0).stars = 4;
        customers.save(loaded);
        assertThat(customers.findById(ada.id).orElseThrow()).usingRecursiveComparison().isEqualTo(loaded);
        customers.deleteById(ada.id);
        assertThat(customers.existsById(ada.id)).isFalse();
    }

    @Test
    void aRecursiveModelIsLoadedWhole() {
        for (Product bicycle : List.of(products.findById("bicycle").orElseThrow(), products.withAllParts("bicycle"))) {
            assertThat(bicycle.parts.get(0).parts).extracting(part -> part.name).containsExactly("spoke");
        }
    }

    @Test
    void queriesAreDerivedFromMethodNames() {
        assertOnlyAda(customers.findByNameLikeIgnoreCase("AD"));
        assertOnlyAda(customers.findBySinceBetween(MAY_DAY, MAY_DAY.plusDays(1)));
        assertOnlyAda(customers.findByHomeNear(OSLO, Distance.of(100, Metrics.KILOMETERS)));
        assertOnlyAda(customers.findByVisitsBranchTown("Bergen"));
        assertThat(customers.count(Example.of(new Customer("Ada", null, null)))).isEqualTo(1);
        assertThat(products.findByPartsName("spoke")).extracting(each -> each.name).containsExactly("wheel");
        assertThat(products.deleteByNameStartingWith("b")).isEqualTo(2);
    }

    @Test
    void pagesAndKeysetScrolling() {
        var page = products.findByPriceLessThan(100, PageRequest.of(0, 2, Sort.by("price").descending()));
        assertThat(page).extracting(each -> each.name).containsExactly("wheel", "bell");
        assertThat(page.getTotalElements()).isEqualTo(3);
        ScrollPosition afterTwo = products.findTop2ByOrderByPrice(ScrollPosition.keyset()).positionAt(1);
        assertThat(products.findTop2ByOrderByPrice(afterTwo))
                .extracting(each -> each.name)
                .containsExactly("wheel", "bicycle");
    }

    @Test
    void labelsComeAndGo() {
        for (String flag : List.of("New", "Reduced")) {
            Product bell = products.findById("bell").orElseThrow();
            bell.flags.clear();
            bell.flags.add(flag);
            products.save(bell);
            assertThat(products.findById("bell").orElseThrow().flags).containsExactly(flag);
        }
    }

    @Test
    void aStaleVersionIsRefused() {
        Product stale = products.findById("bell").orElseThrow();
        products.save(products.findById("bell").orElseThrow());
        assertThatThrownBy(() -> products.save(stale)).isInstanceOf(OptimisticLockingFailureException.class);
    }

    @Test
    void aBrokenConstraintRollsTheTransactionBack() {
        client.query("CREATE CONSTRAINT IF NOT EXISTS FOR (c:Customer) REQUIRE c.name IS UNIQUE").run();
        Runnable work =
                () -> {
                    products.save(new Product("pump", 15));
                    customers.save(new Customer("Ada", MAY_DAY, OSLO));
                };
        assertThatThrownBy(() -> transactions.executeWithoutResult(status -> work.run()))
                .isInstanceOf(DataIntegrityViolationException.class);
        assertThat(products.existsById("pump")).isFalse();
    }

    @Test
    void requestsSaveSideBySide() {
        IntStream.range(0, 200)
                .parallel()
                .forEach(
                        number -> {
                            var customer = new Customer("Customer " + number, MAY_DAY, OSLO);
                            customer.visits.add(new Visit(3, ada.visits.get(0).branch));
                            customers.save(customer);
                        });
        assertThat(customers.findByVisitsBranchTown("Oslo")).hasSize(201);
    }

    private static void assertOnlyAda(List<Named> found) {
        assertThat(found).extracting(Named::getName).containsExactly("Ada");
    }
}

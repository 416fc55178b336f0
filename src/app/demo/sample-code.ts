const MAIN = 'src/main/java/shop';

/** The first version of the demo's Spring application, by path. */
export const FIRST_VERSION: Readonly<Record<string, string>> = {
  'pom.xml': `<project>
  <groupId>com.example</groupId>
  <artifactId>shop</artifactId>
  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>3.3.0</version>
  </parent>
  <properties>
    <java.version>17</java.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.flywaydb</groupId>
      <artifactId>flyway-core</artifactId>
      <version>9.22.3</version>
    </dependency>
  </dependencies>
  <build><plugins><plugin><artifactId>spring-boot-maven-plugin</artifactId></plugin></plugins></build>
</project>
`,
  'src/main/resources/db/migration/V1__purchases.sql':
    'create table purchase (id bigint primary key, surname varchar(80), cents bigint, paid boolean);\n',
  'src/main/resources/templates/receipt.html': `<h1>Receipt</h1>\n<p th:text="\${purchase.surname}"></p>\n`,
  [`${MAIN}/Shop.java`]: `package shop;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Shop {
    public static void main(String[] args) {
        SpringApplication.run(Shop.class, args);
    }
}
`,
  [`${MAIN}/Purchase.java`]: `package shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Purchase {
    @Id private Long id;
    private String surname;
    private long cents;
    private boolean paid;

    public String getSurname() {
        return surname;
    }

    public long getCents() {
        return cents;
    }

    public boolean isPaid() {
        return paid;
    }

    void settle(long charged) {
        cents = charged;
        paid = true;
    }
}
`,
  [`${MAIN}/Purchases.java`]: `package shop;

import org.springframework.data.jpa.repository.JpaRepository;

public interface Purchases extends JpaRepository<Purchase, Long> {}
`,
  [`${MAIN}/Prices.java`]: `package shop;

final class Prices {
    static long total(long c, boolean member) {
        long due = c;
        return due;
    }
}
`,
  [`${MAIN}/Checkout.java`]: `package shop;

import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class Checkout {
    private final Purchases purchases;

    Checkout(Purchases purchases) {
        this.purchases = purchases;
    }

    public Purchase find(long id) {
        return purchases.findById(id).orElseThrow();
    }

    @Transactional
    public Purchase pay(long id, boolean member) {
        Purchase purchase = find(id);
        purchase.settle(Prices.total(purchase.getCents(), member));
        return purchases.save(purchase);
    }
}
`,
  [`${MAIN}/PurchaseController.java`]: `package shop;

import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/purchases")
class PurchaseController {
    private final Checkout checkout;

    PurchaseController(Checkout checkout) {
        this.checkout = checkout;
    }

    @PostMapping("/{id}/payment")
    Purchase pay(@PathVariable long id, @RequestParam boolean member) {
        return checkout.pay(id, member);
    }
}
`,
  'src/test/java/shop/PricesTest.java': `package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class PricesTest {
    @Test
    void chargesTheFullPrice() {
        assertEquals(6000, Prices.total(6000, false));
    }
}
`,
};

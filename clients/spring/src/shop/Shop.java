package shop;

import org.springframework.boot.autoconfigure.SpringBootApplication;

/// An application with no settings but its database's address and login.
@SpringBootApplication
class Shop {}

<project xmlns="http://maven.apache.org/POM/4.0.0">
  <!-- Only fetches the driver for the Java program of docs/clients.md. Weft's own build tests it in depth. -->
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.weft</groupId>
  <artifactId>java-checks</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.neo4j.driver</groupId>
      <artifactId>neo4j-java-driver</artifactId>
      <version>6.3.0</version>
    </dependency>
  </dependencies>
</project>

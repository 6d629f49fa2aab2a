<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>junit-checks</artifactId>
    <version>1</version>
    <relativePath>../junit-pom.xml</relativePath>
  </parent>
  <artifactId>cypher-shell-checks</artifactId>

  <dependencies>
    <dependency>
      <!-- GPL-3.0. It runs as a separate process, and no check calls its code. -->
      <groupId>org.neo4j</groupId>
      <artifactId>cypher-shell</artifactId>
      <version>5.26.30</version>
    </dependency>
  </dependencies>
</project>

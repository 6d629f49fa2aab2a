<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>weft-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>weft-distribution</artifactId>
  <packaging>pom</packaging>
  <description>The archive: the launcher, the standalone jar, the sample, the manual and the libraries' notices.</description>

  <dependencies>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-server</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.7.1</version>
        <configuration>
          <force>true</force>
          <ignoreLastDate>true</ignoreLastDate>
          <inceptionYear>2004</inceptionYear>
          <organizationName>copyright holder</organizationName>
          <outputDirectory>${project.build.directory}/licenses</outputDirectory>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <acceptPomPackaging>true</acceptPomPackaging>
              <excludedGroups>dev.weft</excludedGroups>
              <excludedScopes>test</excludedScopes>
              <failOnMissing>true</failOnMissing>
            </configuration>
          </execution>
          <!-- The texts that the jars do not carry themselves. -->
          <execution>
            <id>Apache-2.0</id>
            <goals><goal>update-project-license</goal></goals>
            <configuration>
              <licenseName>apache_v2</licenseName>
              <licenseFile>${project.build.directory}/licenses/Apache-2.0.txt</licenseFile>
            </configuration>
          </execution>
          <execution>
            <id>antlr4-runtime</id>
            <goals><goal>update-project-license</goal></goals>
            <configuration>
              <licenseName>bsd_3</licenseName>
              <licenseFile>${project.build.directory}/licenses/antlr4-runtime/LICENSE</licenseFile>
              <inceptionYear>2012</inceptionYear>
              <copyrightOwners>The ANTLR Project</copyrightOwners>
            </configuration>
          </execution>
          <execution>
            <id>jline</id>
            <goals><goal>update-project-license</goal></goals>
            <configuration>
              <licenseName>bsd_3</licenseName>
              <licenseFile>${project.build.directory}/licenses/jline/LICENSE</licenseFile>
              <inceptionYear>2002</inceptionYear>
              <copyrightOwners>the original author or authors</copyrightOwners>
            </configuration>
          </execution>
          <execution>
            <id>zstd-jni</id>
            <goals><goal>update-project-license</goal></goals>
            <configuration>
              <licenseName>bsd_2</licenseName>
              <licenseFile>${project.build.directory}/licenses/zstd-jni/LICENSE</licenseFile>
              <inceptionYear>2015</inceptionYear>
              <copyrightOwners>Luben Karavelov</copyrightOwners>
            </configuration>
          </execution>
          <!-- The native codecs inside zstd-jni, lz4-java, snappy-java and brotli4j. -->
          <execution>
            <id>zstd</id>
            <goals><goal>update-project-license</goal></goals>
            <configuration>
              <licenseName>bsd_3</licenseName>
              <licenseFile>${project.build.directory}/licenses/zstd/LICENSE</licenseFile>
              <inceptionYear>2016</inceptionYear>
              <copyrightOwners>Meta Platforms, Inc. and affiliates</copyrightOwners>
            </configuration>
          </execution>
          <execution>
            <id>lz4</id>
            <goals><goal>update-project-license</goal></goals>
            <configuration>
              <licenseName>bsd_2</licenseName>
              <licenseFile>${project.build.directory}/licenses/lz4/LICENSE</licenseFile>
              <inceptionYear>2011</inceptionYear>
              <copyrightOwners>Yann Collet</copyrightOwners>
            </configuration>
          </execution>
          <execution>
            <id>snappy</id>
            <goals><goal>update-project-license</goal></goals>
            <configuration>
              <licenseName>bsd_3</licenseName>
              <licenseFile>${project.build.directory}/licenses/snappy/LICENSE</licenseFile>
              <inceptionYear>2011</inceptionYear>
              <copyrightOwners>Google Inc.</copyrightOwners>
            </configuration>
          </execution>
          <execution>
            <id>brotli</id>
            <goals><goal>update-project-license</goal></goals>
            <configuration>
              <licenseName>mit</licenseName>
              <licenseFile>${project.build.directory}/licenses/brotli/LICENSE</licenseFile>
              <inceptionYear>2013</inceptionYear>
              <copyrightOwners>the Brotli Authors</copyrightOwners>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/archive.xml</descriptor>
              </descriptors>
              <finalName>weft-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

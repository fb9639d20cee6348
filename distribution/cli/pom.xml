<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../bundles</relativePath>
  </parent>
  <artifactId>benday-cli</artifactId>
  <description>The command line: a bundle, which runs inside Felix or on the class path.</description>

  <dependencies>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-session</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-data</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-tile</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>src/main/templates</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>

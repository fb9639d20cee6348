<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-ops</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-ops-text</artifactId>
  <name>${project.artifactId}</name>
  <description>Ops on strings and tokens.</description>

  <dependencies>
    <!-- bnd.bnd copies RE2/J into this bundle. -->
    <dependency>
      <groupId>com.google.re2j</groupId>
      <artifactId>re2j</artifactId>
      <version>1.8</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>

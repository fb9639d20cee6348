<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-loader</artifactId>
  <description>Installs, updates and removes plug-ins in a running process.</description>

  <dependencies>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ir</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>

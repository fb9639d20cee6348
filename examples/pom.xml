<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-examples</artifactId>
  <packaging>pom</packaging>
  <description>Small programs that use Benday as an application would.</description>

  <modules>
    <module>embeddings</module>
  </modules>
</project>

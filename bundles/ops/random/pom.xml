<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-ops</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-ops-random</artifactId>
  <name>${project.artifactId}</name>
  <description>Dropout, and the other ops that draw random numbers.</description>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-ops</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-ops-exchange</artifactId>
  <name>${project.artifactId}</name>
  <description>Init, and the ops that move tensors to and from the host and remote buffers.</description>
</project>

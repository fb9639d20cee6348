<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-ops</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-ops-pipeline</artifactId>
  <name>${project.artifactId}</name>
  <description>IpuCopy, Stash and Restore: the ops that join IPUs and pipeline stages.</description>
</project>

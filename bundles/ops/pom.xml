<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>benday-ops</artifactId>
  <packaging>pom</packaging>
  <name>${project.artifactId}</name>
  <description>One bundle for each family of ops.</description>

  <properties>
    <test.jvmArgs>${brief.jvmArgs}</test.jvmArgs>
  </properties>

  <modules>
    <module>elementwise</module>
    <module>shape</module>
    <module>reduce</module>
    <module>linear</module>
    <module>conv</module>
    <module>norm</module>
    <module>loss</module>
    <module>random</module>
    <module>control</module>
    <module>recurrent</module>
    <module>attention</module>
    <module>graphcore</module>
    <module>exchange</module>
    <module>pipeline</module>
    <module>collective</module>
    <module>sequence</module>
    <module>quantise</module>
    <module>vision</module>
    <module>signal</module>
    <module>ml</module>
    <module>text</module>
    <module>microsoft</module>
    <module>training</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-ir</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.benday</groupId>
      <artifactId>benday-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

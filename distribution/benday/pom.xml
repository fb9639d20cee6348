<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.benday</groupId>
    <artifactId>benday-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>benday</artifactId>
  <description>All of Benday as one dependency, for the plain class path.</description>

  <!-- The one list of the product's bundles: the distribution and the integration tests follow it. -->
  <dependencies>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ir</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-onnx</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-data</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-session</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-elementwise</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-shape</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-reduce</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-linear</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-conv</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-norm</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-loss</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-random</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-control</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-recurrent</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-attention</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-ops-graphcore</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-pattern-fold-batch-norm</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-pattern-fold-pad</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-pattern-fuse-gelu</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-pattern-fuse-layer-norm</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-pattern-merge-reshapes</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-pattern-merge-transposes</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-pattern-pow-to-mul</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-pattern-remove-no-ops</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-transform-constant-folding</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-transform-prune</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-transform-decompose</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-transform-random-keys</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-transform-autodiff</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-transform-optimizer</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-device-reference</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-cpu-api</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.benday</groupId><artifactId>benday-device-cpu</artifactId><version>${project.version}</version></dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>

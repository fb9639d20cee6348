<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>folder</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>io.benday:benday-launcher</include>
        <include>org.apache.felix:org.apache.felix.framework</include>
        <include>org.slf4j:*</include>
        <include>aopalliance:*</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>bundles</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>io.benday:benday-launcher</exclude>
        <exclude>org.apache.felix:org.apache.felix.framework</exclude>
        <exclude>org.slf4j:*</exclude>
        <exclude>aopalliance:*</exclude>
        <!-- These hold no code that runs. -->
        <exclude>io.benday:benday:jar</exclude>
        <exclude>com.google.guava:listenablefuture</exclude>
        <exclude>com.google.errorprone:*</exclude>
        <exclude>com.google.j2objc:*</exclude>
        <exclude>org.osgi:osgi.annotation</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>

  <files>
    <file>
      <source>src/main/bin/benday</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../scripts/find-jdk.sh</source>
      <outputDirectory>bin</outputDirectory>
    </file>
    <file>
      <source>src/main/plugins/README.txt</source>
      <outputDirectory>plugins</outputDirectory>
    </file>
    <file>
      <source>../LICENSE</source>
    </file>
    <file>
      <source>../NOTICE</source>
    </file>
    <!-- Filtering gives it the time of the build, by which ./benday tells a stale distribution. -->
    <file>
      <source>src/main/assembly/VERSION</source>
      <filtered>true</filtered>
    </file>
  </files>
</assembly>

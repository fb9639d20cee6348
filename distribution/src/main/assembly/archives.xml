<?xml version="1.0" encoding="UTF-8"?>
<!-- Packs what folder.xml has assembled. Modes are given, so that no umask decides them. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archives</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>

  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/benday</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/benday</exclude>
        <!-- A checkout's own plug-ins may lie here. -->
        <exclude>plugins/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>src/main/plugins</directory>
      <outputDirectory>plugins</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/completion</directory>
      <outputDirectory>completion</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>src/main/bin/benday</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>
</assembly>

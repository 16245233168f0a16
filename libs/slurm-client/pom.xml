<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.sluice</groupId>
    <artifactId>sluice</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>slurm-client</artifactId>
  <description>Asks a live Slurm, through slurmrestd or its commands</description>

  <dependencies>
    <dependency>
      <groupId>io.sluice</groupId>
      <artifactId>slurm-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.sluice</groupId>
      <artifactId>site-config</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>

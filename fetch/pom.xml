<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jpkg</groupId>
    <artifactId>jpkg-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jpkg-fetch</artifactId>
  <description>Targets and runtimes.</description>

  <dependencies>
    <dependency>
      <groupId>jpkg</groupId>
      <artifactId>jpkg-diagnostics</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.semver4j</groupId>
      <artifactId>semver4j</artifactId>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jpkg</groupId>
    <artifactId>jpkg-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jpkg</artifactId>
  <description>The command line and the stages of a build.</description>

  <dependencies>
    <dependency>
      <groupId>jpkg</groupId>
      <artifactId>jpkg-vfs</artifactId>
    </dependency>
    <dependency>
      <groupId>jpkg</groupId>
      <artifactId>jpkg-fetch</artifactId>
    </dependency>
    <dependency>
      <groupId>jpkg</groupId>
      <artifactId>jpkg-bootstrap</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.semver4j</groupId>
      <artifactId>semver4j</artifactId>
    </dependency>
    <!-- It holds the CycloneDX schema, which judges our SBOMs. -->
    <dependency>
      <groupId>org.cyclonedx</groupId>
      <artifactId>cyclonedx-core-java</artifactId>
      <version>12.2.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>

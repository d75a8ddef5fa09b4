<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>jpkg</groupId>
    <artifactId>jpkg-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jpkg-samples</artifactId>
  <description>Sample apps, the corpus, and the tests that run real executables.</description>

  <dependencies>
    <dependency>
      <groupId>jpkg</groupId>
      <artifactId>jpkg</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>jpkg</groupId>
      <artifactId>jpkg-fetch</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Published jars, for the tests to package. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/jars</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>com.google.googlejavaformat</groupId>
                  <artifactId>google-java-format</artifactId>
                  <version>1.28.0</version>
                  <classifier>all-deps</classifier>
                </artifactItem>
                <artifactItem>
                  <groupId>com.h2database</groupId>
                  <artifactId>h2</artifactId>
                  <version>2.3.232</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.springframework.boot</groupId>
                  <artifactId>spring-boot-loader</artifactId>
                  <version>3.5.16</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.wiremock</groupId>
                  <artifactId>wiremock-standalone</artifactId>
                  <version>3.13.2</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <statelessTestsetReporter implementation="org.apache.maven.plugin.surefire.extensions.junit5.JUnit5Xml30StatelessReporter">
            <usePhrasedTestCaseMethodName>true</usePhrasedTestCaseMethodName>
          </statelessTestsetReporter>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.sluice</groupId>
    <artifactId>services</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>gateway</artifactId>
  <description>One address for the API, its logins and the dashboard</description>

  <properties>
    <esbuild.platform>linux-x64</esbuild.platform>
    <web.sources>${project.basedir}/src/main/web</web.sources>
    <web.jars>${project.build.directory}/web-jars</web.jars>
    <web.modules>${project.build.directory}/node_modules</web.modules>
    <web.assets>${project.build.outputDirectory}/META-INF/resources/assets</web.assets>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-keycloak-admin-rest-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.vertx</groupId>
      <artifactId>vertx-http-proxy</artifactId>
    </dependency>
  </dependencies>

  <!-- The dashboard's libraries and its bundler come as jars, so the build needs no Node. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${web.jars}</outputDirectory>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
              <artifactItems>
                <artifactItem>
                  <groupId>org.mvnpm.at.esbuild</groupId>
                  <artifactId>${esbuild.platform}</artifactId>
                  <version>0.25.10</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>preact</artifactId>
                  <version>10.28.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.mvnpm</groupId>
                  <artifactId>echarts</artifactId>
                  <version>6.0.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.mvnpm</groupId>
                  <artifactId>zrender</artifactId>
                  <version>6.0.0</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.mvnpm</groupId>
                  <artifactId>tslib</artifactId>
                  <version>2.8.1</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <unzip dest="${web.modules}">
                  <fileset dir="${web.jars}"/>
                  <patternset excludes="**/echarts/*/dist/**,**/zrender/*/dist/**"/>
                  <regexpmapper from="^META-INF/resources/[^/]+/([^/]+)/[^/]+/(.+)" to="\1/\2"/>
                </unzip>
                <untar dest="${web.modules}" compression="gzip">
                  <zipentry zipfile="${web.jars}/echarts.jar" name="META-INF/.more.tgz"/>
                  <regexpmapper from="^resources/[^/]+/([^/]+)/[^/]+/(.+\.d\.ts)$" to="\1/\2"/>
                </untar>
                <chmod file="${web.modules}/${esbuild.platform}/bin/esbuild" perm="u+x"/>
                <delete dir="${web.assets}"/>
                <exec executable="${web.modules}/${esbuild.platform}/bin/esbuild" dir="${web.sources}" failonerror="true">
                  <arg line="app.tsx --bundle --splitting --minify --format=esm --target=es2022 --log-level=warning"/>
                  <arg value="--outdir=${web.assets}"/>
                  <arg value="--chunk-names=chunk-[hash]"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>arm</id>
      <activation>
        <os>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <esbuild.platform>linux-arm64</esbuild.platform>
      </properties>
    </profile>
  </profiles>
</project>

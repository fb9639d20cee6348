package io.benday.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the lists in the poms to the modules and packages that there are. */
class PublishingTest {
  private static final List<Pom> MODULES = Pom.root().withItsModules().toList();
  private static final List<Pom> PUBLISHED = MODULES.stream().filter(Pom::isPublished).toList();

  @Test
  void theBomListsEveryPublishedJarAndNoOther() {
    Pom bom = Pom.in(Checkout.root().resolve("distribution/bom"));

    assertThat(bom.all("dependencyManagement//artifactId"))
        .contains("benday", "benday-spark", "benday-testkit")
        .containsExactlyInAnyOrderElementsOf(
            PUBLISHED.stream().filter(Pom::makesAJar).map(Pom::artifactId).toList());
    assertThat(bom.all("dependencyManagement//version")).containsOnly("${project.version}");
    assertThat(bom.first("parent")).as("a parent, whose versions users would import").isEmpty();
  }

  @Test
  void onlyTheProductIsPublished() {
    assertThat(PUBLISHED)
        .map(pom -> Checkout.root().relativize(pom.folder()).toString())
        .allMatch(folder -> folder.matches("|bundles.*|distribution/.+|spark"));
  }

  @Test
  void allModulesHaveOneVersion() {
    assertThat(MODULES).map(Pom::version).containsOnly(Pom.root().version());
  }

  @Test
  void everyPublishedPomHasWhatMavenDoesNotInherit() {
    assertThat(PUBLISHED)
        .filteredOn(pom -> pom.first("name").isEmpty() || pom.first("description").isEmpty())
        .map(Pom::artifactId)
        .as("poms with no name or no description")
        .isEmpty();
  }

  @Test
  void theJavadocCoversTheApiAndNothingElse() throws IOException {
    Pom aggregate = Pom.in(Checkout.root().resolve("distribution/benday"));
    List<String> files = new ArrayList<>();
    List<String> sourcePath = new ArrayList<>();
    for (Pom module : PUBLISHED) {
      Path sources = module.folder().resolve("src/main/java");
      List<Path> packages = apiPackagesIn(sources);
      packages.forEach(folder -> files.add(folder + "/*.java"));
      if (!packages.isEmpty()) {
        sourcePath.add(aggregate.folder().relativize(sources).toString());
      }
    }

    assertThat(Pom.root().all("//sourceFileIncludes/*"))
        .as("the packages in pom.xml's release profile")
        .containsExactlyInAnyOrderElementsOf(files);
    assertThat(aggregate.first("//sourcepath").orElseThrow().split("\\s*:\\s*"))
        .as("the source path in distribution/benday/pom.xml")
        .containsExactlyInAnyOrderElementsOf(sourcePath);
  }

  private static List<Path> apiPackagesIn(Path sources) throws IOException {
    List<Path> packages = new ArrayList<>();
    if (Files.isDirectory(sources)) {
      try (Stream<Path> files = Files.walk(sources)) {
        for (Path info : files.filter(file -> file.endsWith("package-info.java")).toList()) {
          Path folder = sources.relativize(info.getParent());
          if (Files.readString(info).contains("\n@Version(")
              && !folder.startsWith("io/benday/internal")) {
            packages.add(folder);
          }
        }
      }
    }
    return packages;
  }
}

package io.benday.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ContentsIT {
  private static final Pattern OWN_ARTIFACT = Pattern.compile("</parent>\\s*<artifactId>(.*?)<");

  @Test
  void holdsEveryBundleOfTheProjectAndNoOther() throws IOException {
    List<String> expected = new ArrayList<>(List.of("benday-cli.jar"));
    try (Stream<Path> files = Files.walk(Checkout.root().resolve("bundles"), 3)) {
      for (Path pom : files.filter(file -> file.endsWith("pom.xml")).toList()) {
        Matcher artifact = OWN_ARTIFACT.matcher(Files.readString(pom));
        if (Files.isDirectory(pom.resolveSibling("src/main")) && artifact.find()) {
          expected.add(artifact.group(1) + ".jar");
        }
      }
    }
    expected.remove("benday-testkit.jar");

    assertThat(Checkout.bundles().stream().map(jar -> jar.getFileName().toString()))
        .as("the bundles that distribution/benday/pom.xml lists")
        .filteredOn(name -> name.startsWith("benday"))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void carriesItsLicenceAndTheDigitsCredit() {
    assertThat(Checkout.distribution().resolve("LICENSE")).content().contains("Apache License");
    assertThat(Checkout.distribution().resolve("NOTICE")).content().contains("Alpaydin");
  }
}

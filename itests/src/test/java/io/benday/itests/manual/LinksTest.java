package io.benday.itests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import io.benday.itests.ManualPage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual's links within the checkout. Those to the web are not tried. */
class LinksTest {
  @Test
  void everyLinkLeadsToAFileAndItsHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (ManualPage page : ManualPage.all()) {
      brokenLinks(page).forEach(link -> broken.add(page + " -> " + link));
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theContentsListEveryPage() throws IOException {
    Path docs = Checkout.root().resolve("docs");
    ManualPage contents = ManualPage.read(docs.resolve("README.md"));

    assertThat(ManualPage.all())
        .map(ManualPage::file)
        .filteredOn(file -> file.startsWith(docs) && !file.equals(contents.file()))
        .isNotEmpty()
        .isSubsetOf(contents.links().stream().map(link -> target(contents, link)).toList());
  }

  @Test
  void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("other.md"), "## PopART's `Ir`, [in-place](page.md)\n");
    String page =
        """
        # Here

        [a](#here) [b](other.md#poparts-ir-in-place) [c](https://example.org/x.md) `[d](code.md)`
        [e](#there) [f](other.md#here) [g](gone.md) ![h](gone.png)
        """;

    assertThat(brokenLinks(ManualPage.read(Files.writeString(folder.resolve("page.md"), page))))
        .containsExactly("#there", "other.md#here", "gone.md", "gone.png");
  }

  private static List<String> brokenLinks(ManualPage page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String link : page.links()) {
      if (!URI.create(link).isAbsolute() && !resolves(page, link)) {
        broken.add(link);
      }
    }
    return broken;
  }

  private static boolean resolves(ManualPage page, String link) throws IOException {
    Path target = target(page, link);
    String anchor = URI.create(link).getFragment();
    return Files.exists(target)
        && (anchor == null || ManualPage.read(target).anchors().contains(anchor));
  }

  private static Path target(ManualPage page, String link) {
    String path = URI.create(link).getPath();
    return path.isEmpty() ? page.file() : page.file().resolveSibling(path).normalize();
  }
}

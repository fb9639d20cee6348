package io.benday.itests.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/**
 * A user's build does not see the versions that ours manages. One reaches it only where a module
 * depends on the library directly, so otherwise users would run what we never test.
 */
class ManagedVersionsTest {
  @Test
  void everyManagedLibraryIsSomeModulesOwnDependency() throws Exception {
    List<String> managed =
        texts(Checkout.root(), "dependencyManagement/*/dependency[not(scope='import')]/artifactId");

    assertThat(managed).contains("guava").isSubsetOf(dependenciesFrom(Checkout.root()));
  }

  private static List<String> dependenciesFrom(Path module) throws Exception {
    List<String> found = new ArrayList<>(texts(module, "dependencies/dependency/artifactId"));
    for (String child : texts(module, "modules/module")) {
      found.addAll(dependenciesFrom(module.resolve(child)));
    }
    return found;
  }

  private static List<String> texts(Path module, String path) throws Exception {
    Document pom =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(module.resolve("pom.xml").toFile());
    NodeList nodes =
        (NodeList)
            XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate("/project/" + path, pom, XPathConstants.NODESET);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(index -> nodes.item(index).getTextContent())
        .toList();
  }
}

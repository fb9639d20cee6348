package io.benday.itests.distribution;

import io.benday.itests.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A module's pom, as it is written. */
record Pom(Path folder, Document xml) {
  static Pom root() {
    return in(Checkout.root());
  }

  static Pom in(Path folder) {
    try {
      return new Pom(
          folder.normalize(),
          DocumentBuilderFactory.newDefaultInstance()
              .newDocumentBuilder()
              .parse(folder.resolve("pom.xml").toFile()));
    } catch (IOException | ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("cannot read the pom in " + folder, e);
    }
  }

  /** Returns the texts at an XPath that starts inside {@code <project>}. */
  List<String> all(String path) {
    try {
      NodeList nodes =
          (NodeList)
              XPathFactory.newDefaultInstance()
                  .newXPath()
                  .evaluate(path, xml.getDocumentElement(), XPathConstants.NODESET);
      return IntStream.range(0, nodes.getLength())
          .mapToObj(index -> nodes.item(index).getTextContent())
          .toList();
    } catch (XPathExpressionException e) {
      throw new IllegalArgumentException(path, e);
    }
  }

  Optional<String> first(String path) {
    return all(path).stream().findFirst();
  }

  String artifactId() {
    return first("artifactId").orElseThrow();
  }

  String version() {
    return first("version | parent/version").orElseThrow();
  }

  Stream<Pom> withItsModules() {
    return Stream.concat(
        Stream.of(this),
        all("modules/module").stream().flatMap(name -> in(folder.resolve(name)).withItsModules()));
  }

  boolean makesAJar() {
    return first("packaging").isEmpty();
  }

  boolean isPublished() {
    return first("properties/maven.deploy.skip")
        .map(skip -> skip.equals("false"))
        .orElseGet(() -> first("parent").isEmpty() || parent().isPublished());
  }

  private Pom parent() {
    Path path = folder.resolve(first("parent/relativePath").orElse(".."));
    return in(Files.isDirectory(path) ? path : path.getParent());
  }
}

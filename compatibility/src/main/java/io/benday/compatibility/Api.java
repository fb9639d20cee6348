package io.benday.compatibility;

import static java.util.stream.Collectors.joining;

import aQute.bnd.osgi.Constants;
import aQute.bnd.osgi.FileResource;
import aQute.bnd.osgi.Jar;
import java.io.IOException;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.osgi.annotation.versioning.Version;

/**
 * The API of a compiled checkout: its versioned packages, but for the internal ones. They are taken
 * together as one bundle, since not every module that has some is a bundle.
 */
final class Api {
  private static final String INTERNAL = "io/benday/internal/";

  private Api() {}

  static Jar of(Path checkout) throws IOException {
    Jar jar = new Jar("api");
    Map<String, String> versions = new TreeMap<>();
    for (Path classes : classFolders(checkout)) {
      for (Path info : files(classes, Integer.MAX_VALUE, "package-info.class")) {
        Path folder = info.resolveSibling("");
        String name = classes.relativize(folder).toString().replace('\\', '/');
        Optional<String> version = version(info);
        if (version.isPresent() && !name.startsWith(INTERNAL)) {
          versions.put(name.replace('/', '.'), version.get());
          for (Path file : files(folder, 1, ".class")) {
            jar.putResource(name + "/" + file.getFileName(), new FileResource(file));
          }
        }
      }
    }
    if (versions.isEmpty()) {
      throw new IOException(checkout + " has no compiled package with a version");
    }
    jar.setManifest(exporting(versions));
    return jar;
  }

  private static Manifest exporting(Map<String, String> versions) {
    Manifest manifest = new Manifest();
    var headers = manifest.getMainAttributes();
    headers.putValue(Constants.BUNDLE_SYMBOLICNAME, "io.benday");
    headers.putValue(Constants.BUNDLE_VERSION, "1");
    headers.putValue(
        Constants.EXPORT_PACKAGE,
        versions.entrySet().stream()
            .map(export -> export.getKey() + ";version=" + export.getValue())
            .collect(joining(",")));
    return manifest;
  }

  private static Optional<String> version(Path packageInfo) throws IOException {
    return ClassFile.of()
        .parse(packageInfo)
        .findAttribute(Attributes.runtimeInvisibleAnnotations())
        .stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .filter(found -> found.className().equalsString(Version.class.descriptorString()))
        .map(found -> (AnnotationValue.OfString) found.elements().getFirst().value())
        .map(AnnotationValue.OfString::stringValue)
        .findFirst();
  }

  /** Looks no deeper into a {@code target} folder, as earlier commits are unpacked in one. */
  private static List<Path> classFolders(Path checkout) throws IOException {
    List<Path> found = new ArrayList<>();
    Files.walkFileTree(
        checkout,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            if (!folder.endsWith("target")) {
              return FileVisitResult.CONTINUE;
            }
            if (Files.exists(folder.resolveSibling("pom.xml"))
                && Files.isDirectory(folder.resolve("classes"))) {
              found.add(folder.resolve("classes"));
            }
            return FileVisitResult.SKIP_SUBTREE;
          }
        });
    return found;
  }

  private static List<Path> files(Path folder, int depth, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files.filter(file -> file.toString().endsWith(ending)).toList();
    }
  }
}

package io.benday.itests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.op.OpDefinition;
import io.benday.tile.lowering.TileKernel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** Packs third parties' jars, sound and faulty. */
final class PluginJars {
  private static final String BUNDLE =
      "Bundle-ManifestVersion: 2\nBundle-SymbolicName: com.example.cube\nBundle-Version: 1.2.3\n";

  private PluginJars() {}

  static Path cube(Path jar) throws IOException {
    return bundle(jar, BUNDLE, 0, "", Map.of(Cube.class, OpDefinition.class));
  }

  /** Packs the same op as a bundle of another name, which outranks {@link #cube}. */
  static Path rivalCube(Path jar) throws IOException {
    return bundle(
        jar, BUNDLE.replace(".cube", ".rival"), 10, "", Map.of(Cube.class, OpDefinition.class));
  }

  static Path cubeOnTiles(Path jar) throws IOException {
    return bundle(
        jar,
        BUNDLE,
        0,
        ",io.benday.tile,io.benday.tile.lowering",
        Map.of(Cube.class, OpDefinition.class, CubeOnTiles.class, TileKernel.class));
  }

  private static Path bundle(
      Path jar, String identity, int ranking, String moreImports, Map<Class<?>, Class<?>> services)
      throws IOException {
    Map<String, byte[]> entries = new HashMap<>();
    for (Class<?> type : services.keySet()) {
      String component =
          """
          <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="%1$s">
            <property name="service.ranking" type="Integer" value="%3$d"/>
            <implementation class="%1$s"/>
            <service><provide interface="%2$s"/></service>
          </scr:component>
          """
              .formatted(type.getName(), services.get(type).getName(), ranking);
      entries.put("OSGI-INF/" + type.getSimpleName() + ".xml", component.getBytes(UTF_8));
      String classFile = type.getName().replace('.', '/') + ".class";
      try (InputStream code = type.getResourceAsStream("/" + classFile)) {
        entries.put(classFile, code.readAllBytes());
      }
    }
    return write(
        jar,
        identity
            + "Import-Package: io.benday.ir,io.benday.op,io.benday.tensor"
            + moreImports
            + "\nService-Component: "
            + entries.keySet().stream()
                .filter(name -> name.endsWith(".xml"))
                .collect(Collectors.joining(","))
            + "\n",
        entries);
  }

  static Path unresolvable(Path jar) throws IOException {
    return write(jar, BUNDLE + "Import-Package: com.example.absent\n", Map.of());
  }

  static Path idle(Path jar) throws IOException {
    return write(jar, BUNDLE.replace(".cube", ".idle"), Map.of());
  }

  static Path plain(Path jar) throws IOException {
    return write(jar, "", Map.of());
  }

  private static Path write(Path jar, String headers, Map<String, byte[]> entries)
      throws IOException {
    byte[] text = ("Manifest-Version: 1.0\n" + headers).getBytes(UTF_8);
    Manifest manifest = new Manifest(new ByteArrayInputStream(text));
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new JarEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return jar;
  }
}

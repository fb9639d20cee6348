package io.benday.itests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Packs third parties' jars, sound and faulty. */
final class PluginJars {
  private static final String BUNDLE =
      "Bundle-ManifestVersion: 2\nBundle-SymbolicName: com.example.cube\nBundle-Version: 1.2.3\n";

  private PluginJars() {}

  static Path cube(Path jar) throws IOException {
    String component =
        """
        <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="cube">
          <implementation class="%s"/>
          <service><provide interface="io.benday.op.OpDefinition"/></service>
        </scr:component>
        """
            .formatted(Cube.class.getName());
    String classFile = Cube.class.getName().replace('.', '/') + ".class";
    try (InputStream code = Cube.class.getResourceAsStream("/" + classFile)) {
      return write(
          jar,
          BUNDLE
              + "Import-Package: io.benday.ir,io.benday.op,io.benday.tensor\n"
              + "Service-Component: cube.xml\n",
          Map.of("cube.xml", component.getBytes(UTF_8), classFile, code.readAllBytes()));
    }
  }

  static Path unresolvable(Path jar) throws IOException {
    return write(jar, BUNDLE + "Import-Package: com.example.absent\n", Map.of());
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

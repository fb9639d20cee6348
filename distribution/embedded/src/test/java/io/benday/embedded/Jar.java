package io.benday.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.op.OpDefinition;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Packs third parties' jars, sound and faulty. */
final class Jar {
  static final String SCALE = "com.example.scale";

  private static final String API = "io.benday.ir,io.benday.tensor,org.osgi.framework";

  private final Manifest manifest = new Manifest();
  private final Map<String, byte[]> entries = new LinkedHashMap<>();
  private int factor;

  Jar() {
    with("Manifest-Version", "1.0");
  }

  static Jar bundle(String name, int version) {
    return new Jar()
        .with("Bundle-ManifestVersion", "2")
        .with("Bundle-SymbolicName", name)
        .with("Bundle-Version", version + ".0.0");
  }

  static Jar library(int version) {
    return bundle("com.example.library", version)
        .with("Export-Package", "com.example.tools;version=" + version);
  }

  /** Returns the bundle whose op multiplies by its version. */
  static Jar scale(int version) {
    Jar jar = bundle(SCALE, version).with("Service-Component", "OSGI-INF/scale.xml");
    jar.factor = version;
    for (Class<?> type : List.of(Scale.class, Scale.Trouble.class, Scale.Activator.class)) {
      String file = type.getName().replace('.', '/') + ".class";
      try (InputStream code = type.getResourceAsStream("/" + file)) {
        jar.holding(file, code.readAllBytes());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return jar.importing("io.benday.op;version=\"[1,2)\"").ranked(0).failingIn("nothing");
  }

  Jar ranked(int ranking) {
    String component =
        """
        <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="scale">
          <property name="service.ranking" type="Integer" value="%d"/>
          <implementation class="%s"/>
          <service><provide interface="%s"/></service>
        </scr:component>
        """
            .formatted(ranking, Scale.class.getName(), OpDefinition.class.getName());
    return holding("OSGI-INF/scale.xml", component.getBytes(UTF_8));
  }

  Jar importing(String packages) {
    return with("Import-Package", API + "," + packages);
  }

  Jar needingLibrary(int version) {
    return importing(
        "io.benday.op,com.example.tools;version=\"[%d,%d)\"".formatted(version, version + 1));
  }

  Jar failingIn(String place) {
    if (place.equals("activator")) {
      with("Bundle-Activator", Scale.Activator.class.getName()).with("Activator-Fails", "true");
    }
    return holding("scale.properties", ("factor=" + factor + "\nfailsIn=" + place).getBytes(UTF_8));
  }

  Jar with(String header, String value) {
    manifest.getMainAttributes().putValue(header, value);
    return this;
  }

  Jar holding(String path, byte[] content) {
    entries.put(path, content);
    return this;
  }

  byte[] bytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream out = new JarOutputStream(bytes, manifest)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new JarEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  Path at(Path file) throws IOException {
    return Files.write(file, bytes());
  }
}

package io.benday.itests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Packs classes of these tests as a third party's bundle. */
public final class BundleJar {
  private final Map<String, String> headers = new TreeMap<>();
  private final Map<String, byte[]> files = new TreeMap<>();

  public BundleJar(String name, String version) {
    headers.put("Manifest-Version", "1.0");
    headers.put("Bundle-ManifestVersion", "2");
    headers.put("Bundle-SymbolicName", name);
    headers.put("Bundle-Version", version);
  }

  /** Adds to a header, which is a list. */
  public BundleJar withHeader(String name, String value) {
    headers.merge(name, value, (earlier, more) -> earlier + "," + more);
    return this;
  }

  public BundleJar withoutHeader(String name) {
    headers.remove(name);
    return this;
  }

  public BundleJar importing(String... packages) {
    return withHeader("Import-Package", String.join(",", packages));
  }

  public BundleJar withFile(String path, byte[] content) {
    files.put(path, content);
    return this;
  }

  public BundleJar withClass(Class<?> type) {
    String path = type.getName().replace('.', '/') + ".class";
    try (InputStream code = type.getResourceAsStream("/" + path)) {
      return withFile(path, code.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public BundleJar withComponent(Class<?> type, Class<?> service) {
    return withComponent(type, service, 0);
  }

  public BundleJar withComponent(Class<?> type, Class<?> service, int ranking) {
    String path = "OSGI-INF/" + type.getName() + ".xml";
    String description =
        """
        <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="%1$s">
          <property name="service.ranking" type="Integer" value="%3$d"/>
          <implementation class="%1$s"/>
          <service><provide interface="%2$s"/></service>
        </scr:component>
        """
            .formatted(type.getName(), service.getName(), ranking);
    return withClass(type)
        .withFile(path, description.getBytes(UTF_8))
        .withHeader("Service-Component", path);
  }

  public byte[] toBytes() {
    Manifest manifest = new Manifest();
    headers.forEach(manifest.getMainAttributes()::putValue);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        jar.putNextEntry(new JarEntry(file.getKey()));
        jar.write(file.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  public Path writeTo(Path file) throws IOException {
    return Files.write(file, toBytes());
  }
}

package io.benday.loader.osgi;

import io.benday.loader.osgi.Refusal.Until;
import io.benday.plugin.Origin;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Constants;
import org.osgi.framework.Version;

/** A copy of a jar that is whole and is a bundle. Its file may change without harm. */
final class PluginJar {
  private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};
  private static final int CLASS_HEADER_BYTES = 8;

  /** A class file's major version, less this, is the Java release that it needs. */
  private static final int CLASS_VERSION_OFFSET = 44;

  final Path path;
  final Origin origin;
  private final byte[] bytes;

  private PluginJar(Path path, Origin origin, byte[] bytes) {
    this.path = path;
    this.origin = origin;
    this.bytes = bytes;
  }

  static PluginJar read(Path path) throws Refusal {
    if (!Files.isRegularFile(path)) {
      throw unread(path, Files.exists(path) ? "it is a folder, not a jar" : "no such file", null);
    }
    try {
      requireZip(path);
      byte[] bytes = Files.readAllBytes(path);
      Path copy = Files.createTempFile("benday-plugin-", ".jar");
      try (JarFile jar = new JarFile(Files.write(copy, bytes).toFile(), false)) {
        PluginJar read = new PluginJar(path, originOf(path, jar.getManifest()), bytes);
        for (JarEntry entry : Collections.list(jar.entries())) {
          read.check(jar, entry);
        }
        return read;
      } finally {
        Files.delete(copy);
      }
    } catch (ZipException | EOFException e) {
      throw unread(path, "it is cut short or damaged; let its copy finish, or copy it again", e);
    } catch (AccessDeniedException e) {
      throw unread(path, "permission to read it is denied", e);
    } catch (IOException e) {
      throw unread(path, "it cannot be read: " + e.getMessage(), e);
    }
  }

  String name() {
    return origin.bundle();
  }

  Version version() {
    return Version.parseVersion(origin.version());
  }

  InputStream open() {
    return new ByteArrayInputStream(bytes);
  }

  Refusal refusal(String why, @Nullable Throwable cause) {
    return new Refusal(path, origin, Until.IT_CHANGES, why, cause);
  }

  Refusal refusal(Until until, String why) {
    return new Refusal(path, origin, until, why, null);
  }

  private static void requireZip(Path path) throws IOException, Refusal {
    try (InputStream in = Files.newInputStream(path)) {
      byte[] start = in.readNBytes(ZIP_MAGIC.length);
      if (!Arrays.equals(start, Arrays.copyOf(ZIP_MAGIC, start.length))) {
        throw unread(path, "it is not a jar; give the jar that the plug-in's build wrote", null);
      }
    }
  }

  private static Origin originOf(Path path, @Nullable Manifest manifest) throws Refusal {
    Attributes headers = manifest == null ? new Attributes() : manifest.getMainAttributes();
    String name = Objects.requireNonNullElse(headers.getValue(Constants.BUNDLE_SYMBOLICNAME), "");
    if (name.isBlank()) {
      throw unread(
          path,
          "it is not an OSGi bundle: its manifest has no Bundle-SymbolicName; build it with bnd",
          null);
    }
    String version = headers.getValue(Constants.BUNDLE_VERSION);
    Origin origin;
    try {
      origin = new Origin(name.split(";", 2)[0].strip(), Version.parseVersion(version).toString());
    } catch (IllegalArgumentException e) {
      throw unread(
          path, "bundle %s has version '%s'; write one like 1.0.0".formatted(name, version), e);
    }
    if (headers.getValue(Constants.FRAGMENT_HOST) != null) {
      String why = "it is a fragment, which cannot be started; build its classes into its host";
      throw new Refusal(path, origin, Until.IT_CHANGES, why, null);
    }
    return origin;
  }

  /** A copy may reach its full length before it has its contents, so every byte is checked. */
  private void check(JarFile jar, JarEntry entry) throws IOException, Refusal {
    byte[] header;
    try (var in = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
      header = in.readNBytes(CLASS_HEADER_BYTES);
      in.transferTo(OutputStream.nullOutputStream());
      if (in.getChecksum().getValue() != entry.getCrc()) {
        throw new ZipException(entry + " has the wrong checksum");
      }
    }
    String name = entry.getName();
    if (name.endsWith(".class")
        && !name.startsWith("META-INF/")
        && header.length == CLASS_HEADER_BYTES) {
      int release = ByteBuffer.wrap(header).getChar(CLASS_HEADER_BYTES - 2) - CLASS_VERSION_OFFSET;
      if (release > Runtime.version().feature()) {
        throw refusal(Requirements.needsJava(Integer.toString(release)), null);
      }
    }
  }

  private static Refusal unread(Path path, String why, @Nullable Throwable cause) {
    return new Refusal(path, null, Until.IT_CHANGES, why, cause);
  }
}

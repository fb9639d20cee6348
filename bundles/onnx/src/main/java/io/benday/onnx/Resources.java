package io.benday.onnx;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.internal.io.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** A model that is a resource of a class, and the resources beside it. */
record Resources(Class<?> owner, String name) {
  /** Returns the model's own file, where it is not packed in a jar or a bundle. */
  Optional<Path> file() {
    URL url = owner.getResource(name);
    try {
      return url != null && url.getProtocol().equals("file")
          ? Optional.of(Path.of(url.toURI()))
          : Optional.empty();
    } catch (URISyntaxException | IllegalArgumentException _) {
      return Optional.empty(); // Some class loaders make loose URLs. The stream still works.
    }
  }

  /** Reads onto the heap, so that a model without external data needs no temporary folder. */
  MemorySegment model() {
    try (InputStream in = owner.getResourceAsStream(name)) {
      if (in == null) {
        throw new InvalidInputException(
            name.startsWith("/")
                ? "the class loader of " + owner.getName() + " has no such resource"
                : "package '%s' has no such resource; a name from the root starts with /"
                    .formatted(owner.getPackageName()));
      }
      return MemorySegment.ofArray(in.readAllBytes()).asReadOnly();
    } catch (IOException e) {
      throw new InvalidInputException("cannot be read: " + e.getMessage(), e);
    }
  }

  MemorySegment externalData(String location) {
    String sibling = name.substring(0, name.lastIndexOf('/') + 1) + confined(location);
    try (InputStream in = owner.getResourceAsStream(sibling)) {
      if (in == null) {
        throw new InvalidModelException(
            "external data file '%s' is missing; add it as resource %s"
                .formatted(location, sibling));
      }
      return Spool.drain(in).asReadOnly();
    } catch (IOException e) {
      throw ExternalFiles.unreadable(location, e);
    }
  }

  private static String confined(String location) {
    Deque<String> parts = new ArrayDeque<>();
    for (String part : location.split("[/\\\\]", -1)) {
      if (part.equals("..") ? parts.pollLast() == null : part.isEmpty() && parts.isEmpty()) {
        throw ExternalFiles.outside(location);
      }
      if (!part.matches("\\.{0,2}")) {
        parts.addLast(part);
      }
    }
    return String.join("/", parts);
  }
}

package io.benday.onnx;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.internal.io.AtomicFile;
import io.benday.internal.io.FileBytes;
import io.benday.io.Limit;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads and writes ONNX files.
 *
 * <p>A path that cannot be used gives an {@link InvalidInputException}, a damaged model an {@link
 * InvalidModelException}, and one that Benday cannot represent an {@link
 * UnsupportedModelException}. The same model is always written as the same bytes. A write replaces
 * a file wholly or not at all. Any thread may call these methods. {@link Limit} bounds what a file
 * may ask for.
 */
public final class Onnx {
  /** No protobuf parser takes a longer message. */
  private static final long MAX_MESSAGE_BYTES = Integer.MAX_VALUE - 8;

  private Onnx() {}

  /** Reads a model whose weights are read-only slices of the mapped file and its external data. */
  public static Model read(Path file) {
    MemorySegment bytes = FileBytes.read(file);
    try {
      return withinMeans(() -> ModelReader.read(bytes, ExternalFiles.beside(file)));
    } catch (BendayException e) {
      throw e.at(file.toString());
    }
  }

  /** Reads a model without external data. Its weights stay in the array, so leave that as it is. */
  public static Model read(byte[] bytes) {
    MemorySegment view = MemorySegment.ofArray(bytes).asReadOnly();
    return withinMeans(() -> ModelReader.read(view, ExternalFiles.none()));
  }

  /** Reads a model without external data onto the heap, and leaves the stream open. */
  public static Model read(InputStream stream) {
    return withinMeans(
        () -> {
          try {
            return read(stream.readAllBytes());
          } catch (IOException e) {
            throw new InvalidInputException(
                "the model's stream cannot be read: " + e.getMessage(), e);
          }
        });
  }

  /**
   * Reads a model on the class path, with the external data beside it. From a jar, the model goes
   * onto the heap, and large external data into a temporary file.
   *
   * @param name as for {@link Class#getResource}: in the owner's package, unless it starts with /
   */
  public static Model readResource(Class<?> owner, String name) {
    Resources resources = new Resources(owner, name);
    Optional<Path> file = resources.file();
    if (file.isPresent()) {
      return read(file.orElseThrow());
    }
    try {
      return withinMeans(
          () -> ModelReader.read(resources.model(), new ExternalFiles(resources::externalData)));
    } catch (BendayException e) {
      throw e.at("resource " + name);
    }
  }

  private static Model withinMeans(Supplier<Model> reader) {
    try {
      return reader.get();
    } catch (StackOverflowError e) {
      throw new UnsupportedModelException("the model is too deep for the stack; raise -Xss", e);
    } catch (OutOfMemoryError e) {
      throw new UnsupportedModelException(
          ("reading the model takes more than the heap's %d MiB; raise -Xmx, or read it from a"
                  + " path, where raw and external weights take none")
              .formatted(Runtime.getRuntime().maxMemory() >> 20),
          e);
    }
  }

  /** Writes one file, or above 2 GB two, as {@link #writeWithExternalData} does. */
  public static void write(Model model, Path file) {
    write(tensors -> ModelWriter.write(model, tensors), file);
  }

  /**
   * Writes a compiled graph for a viewer such as Netron, with the type of every value. It is no
   * model to run: its nodes may follow different opsets, and its updates become outputs.
   */
  public static void writeForViewing(Graph graph, List<Node> schedule, Path file) {
    Model picture = Model.of(Picture.of(graph, schedule));
    write(tensors -> ModelWriter.writeForViewing(picture, tensors), file);
  }

  private static void write(Function<TensorWriter, Pieces> model, Path file) {
    Pieces whole = model.apply(TensorWriter.inline());
    if (whole.byteSize() > MAX_MESSAGE_BYTES) {
      writeWithExternalData(model, file);
    } else {
      AtomicFile.write(file, whole::writeTo);
    }
  }

  /** Writes the model, and its weights beside it under the file's name plus {@code .data}. */
  public static void writeWithExternalData(Model model, Path file) {
    writeWithExternalData(tensors -> ModelWriter.write(model, tensors), file);
  }

  private static void writeWithExternalData(Function<TensorWriter, Pieces> model, Path file) {
    String dataName = file.getFileName() + ".data";
    TensorWriter tensors = TensorWriter.external(dataName);
    Pieces structure = model.apply(tensors);
    // Nested, so that neither file is replaced until both are written.
    AtomicFile.write(
        file,
        out -> {
          structure.writeTo(out);
          out.flush();
          AtomicFile.write(file.resolveSibling(dataName), tensors.externalData()::writeTo);
        });
  }

  /** Returns what {@link #write} would put in the file, for a model of up to 2 GB. */
  public static byte[] toBytes(Model model) {
    return ModelWriter.write(model, TensorWriter.inline()).toArray();
  }

  /**
   * Reads a {@code .pb} file.
   *
   * @param declared says whether the file holds a tensor, a sequence, an optional or a map, which
   *     the file itself does not. An unknown type means a tensor.
   */
  public static NamedDatum readDatum(Path file, ValueType declared) {
    MemorySegment bytes = FileBytes.read(file);
    try {
      return DatumReader.read(bytes, declared, ExternalFiles.beside(file));
    } catch (InvalidModelException e) {
      throw new InvalidInputException(file + ": " + e.getMessage(), e);
    } catch (BendayException e) {
      throw e.at(file.toString());
    }
  }

  /** Writes a tensor as a {@code .pb} file. */
  public static void writeTensor(String name, Tensor tensor, Path file) {
    TensorWriter tensors = TensorWriter.inline();
    Pieces whole = tensors.rawData().restore(tensors.write(name, tensor), Nesting.TENSOR);
    if (whole.byteSize() > MAX_MESSAGE_BYTES) {
      throw new InvalidInputException(file + ": a .pb file holds 2 GB at most; write .npy instead");
    }
    AtomicFile.write(file, whole::writeTo);
  }
}

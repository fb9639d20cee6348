package io.benday.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.error.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.ml.util.DefaultParamsReadable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;

/**
 * A {@link BendayModel}'s folder, on any of Hadoop's file systems: Spark's own {@code metadata},
 * the whole model, and the format's version, which is written last.
 */
final class SavedModel {
  private static final String MODEL = "model.onnx";
  private static final String VERSION_FILE = "benday-format";
  private static final String VERSION = "1";

  private SavedModel() {}

  static final class Writer extends MLWriter {
    private final MLWriter parameters;
    private final byte[] onnx;

    Writer(MLWriter parameters, byte[] onnx) {
      this.parameters = parameters;
      this.onnx = onnx;
    }

    @Override
    public void saveImpl(String folder) {
      parameters.session(sparkSession()).saveImpl(folder);
      try {
        write(new Path(folder, MODEL), onnx);
        write(new Path(folder, VERSION_FILE), (VERSION + "\n").getBytes(UTF_8));
      } catch (IOException e) {
        throw new UncheckedIOException("cannot save a model in " + folder, e);
      }
    }

    private void write(Path file, byte[] bytes) throws IOException {
      try (OutputStream out = fileSystem(file, sc()).create(file)) {
        out.write(bytes);
      }
    }
  }

  static final class Reader extends MLReader<BendayModel> {
    @Override
    public BendayModel load(String folder) {
      String version = new String(read(folder, VERSION_FILE), UTF_8).strip();
      if (!version.equals(VERSION)) {
        throw new InvalidInputException(
            "%s has version %s of the format, and this release reads %s; use a newer Benday"
                .formatted(folder, version, VERSION));
      }
      MLReader<BendayModel> parameters = new DefaultParamsReadable<BendayModel>() {}.read();
      return parameters
          .session(sparkSession())
          .load(folder)
          .holding(new ModelSource(read(folder, MODEL)));
    }

    private byte[] read(String folder, String name) {
      Path file = new Path(folder, name);
      try (InputStream in = fileSystem(file, sc()).open(file)) {
        return in.readAllBytes();
      } catch (IOException e) {
        throw new InvalidInputException(folder + " holds no whole BendayModel: " + e.getMessage());
      }
    }
  }

  private static FileSystem fileSystem(Path file, SparkContext spark) throws IOException {
    return file.getFileSystem(spark.hadoopConfiguration());
  }
}

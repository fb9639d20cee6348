package io.benday.spark;

import io.benday.error.InvalidInputException;
import io.benday.onnx.Onnx;
import io.benday.spark.cluster.Rows;
import io.benday.spark.columns.Inputs;
import io.benday.spark.columns.OutputColumn;
import io.benday.spark.columns.Scorer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A Transformer that adds an ONNX model's outputs to a DataFrame. It runs rows in batches, and an
 * executor's tasks share one copy of the weights.
 *
 * {@snippet :
 * Dataset<Row> scored =
 *     BendayModel.of(Path.of("model.onnx")).setInputCol("x", "features").transform(rows);
 * }
 */
public final class BendayModel extends Model<BendayModel> implements DefaultParamsWritable {
  private static final long serialVersionUID = 1L;
  private static final int DEFAULT_BATCH_SIZE = 64;

  private final String uid;
  private @Nullable ModelSource source;

  /** For Spark, which calls this as it loads or copies a stage. Use {@link #of}. */
  public BendayModel(String uid) {
    this.uid = uid;
    setDefault(inputCols(), new String[0]);
    setDefault(outputCols(), new String[0]);
    setDefault(sessionOptions(), new String[0]);
    setDefault(device(), "");
    setDefault(batchSize(), DEFAULT_BATCH_SIZE);
    setDefault(vectorOutputs(), false);
  }

  /** Reads a file on the driver. Executors need no access to it. */
  public static BendayModel of(Path file) {
    return of(Onnx.read(file));
  }

  /**
   * Takes a model that has been read or built. The stage keeps it as ONNX bytes, so it must be
   * under 2 GB.
   */
  public static BendayModel of(io.benday.ir.Model model) {
    return new BendayModel(Identifiable.randomUID("benday"))
        .holding(new ModelSource(Onnx.toBytes(model)));
  }

  BendayModel holding(ModelSource model) {
    source = model;
    return this;
  }

  ModelSource source() {
    if (source == null) {
      throw new InvalidInputException("this stage has no model; make it with BendayModel.of");
    }
    return source;
  }

  /** Returns the model, which {@link Onnx#write} saves as plain ONNX. */
  public io.benday.ir.Model model() {
    return Onnx.read(source().onnx);
  }

  /** Returns the parameter behind {@link #setInputCol}: input names and their columns, in turn. */
  public StringArrayParam inputCols() {
    return new StringArrayParam(this, "inputCols", "input names and their columns, in turn");
  }

  /** Feeds an input from a column. By default that is the column of the input's own name. */
  public BendayModel setInputCol(String input, String column) {
    set(inputCols(), Pairs.with(getOrDefault(inputCols()), input, column));
    return this;
  }

  /**
   * Returns the parameter behind {@link #setOutputCol}: output names and their columns, in turn.
   */
  public StringArrayParam outputCols() {
    return new StringArrayParam(this, "outputCols", "output names and their columns, in turn");
  }

  /** Writes an output to a column. Until this is called, all go to columns of their own names. */
  public BendayModel setOutputCol(String output, String column) {
    set(outputCols(), Pairs.with(getOrDefault(outputCols()), output, column));
    return this;
  }

  /** Returns the parameter behind {@link #setBatchSize}. */
  public IntParam batchSize() {
    return new IntParam(this, "batchSize", "rows for each run", ParamValidators.gtEq(1));
  }

  /** Sets the rows for each run: 64 by default. A size that the model fixes wins. */
  public BendayModel setBatchSize(int rows) {
    set(batchSize(), rows);
    return this;
  }

  /** Returns the parameter behind {@link #setVectorOutputs}, which is false by default. */
  public BooleanParam vectorOutputs() {
    return new BooleanParam(this, "vectorOutputs", "whether rows of floats become ML vectors");
  }

  /** Gives rows of floats as flat ML vectors, which later stages take, in place of arrays. */
  public BendayModel setVectorOutputs(boolean vectors) {
    set(vectorOutputs(), vectors);
    return this;
  }

  /** Returns the parameter behind {@link #setDevice}, which is empty for the default device. */
  public Param<String> device() {
    return new Param<>(this, "device", "the device's name; empty for the default");
  }

  /** Chooses the device that the executors run on, by its name: {@code cpu} by default. */
  public BendayModel setDevice(String name) {
    set(device(), name);
    return this;
  }

  /** Returns the parameter behind {@link #setSessionOption}: names and their values, in turn. */
  public StringArrayParam sessionOptions() {
    return new StringArrayParam(this, "sessionOptions", "option names and their values, in turn");
  }

  /** Sets a session option by name. {@code threads} is {@code spark.task.cpus} by default. */
  public BendayModel setSessionOption(String name, String value) {
    set(sessionOptions(), Pairs.with(getOrDefault(sessionOptions()), name, value));
    return this;
  }

  /**
   * Returns the rows with a further column for each output. Nothing runs until Spark needs them.
   *
   * @throws InvalidInputException if an input's column is missing or does not suit it, or an
   *     output's is there already
   */
  @Override
  public Dataset<Row> transform(Dataset<?> dataset) {
    StructType scored = transformSchema(dataset.schema());
    int fixed = fixedRows();
    Scorer scorer =
        new Scorer(
            source().broadcast(dataset.sparkSession(), choices()),
            inputsIn(dataset.schema()),
            outputs(),
            fixed > 0 ? fixed : (Integer) getOrDefault(batchSize()),
            fixed > 0);
    return dataset.toDF().mapPartitions(scorer, Encoders.row(scored));
  }

  /** Returns the schema that {@link #transform} gives, after the same checks. It reads no rows. */
  @Override
  public StructType transformSchema(StructType schema) {
    inputsIn(schema);
    StructType scored = schema;
    for (OutputColumn column : outputs()) {
      StructField field = column.field();
      if (Arrays.stream(scored.fieldNames()).anyMatch(field.name()::equalsIgnoreCase)) {
        throw new InvalidInputException(
            "there is a column '%s' already; name another with setOutputCol"
                .formatted(field.name()));
      }
      scored = scored.add(field);
    }
    return scored;
  }

  private Inputs inputsIn(StructType schema) {
    return new Inputs(signature().inputs(), Pairs.toMap(getOrDefault(inputCols())), schema);
  }

  private List<OutputColumn> outputs() {
    return OutputColumn.of(
        signature().outputs(),
        Pairs.toMap(getOrDefault(outputCols())),
        (Boolean) getOrDefault(vectorOutputs()));
  }

  /** Returns the batch size if the model fixes it, and else 0. */
  int fixedRows() {
    return new Rows(signature().inputs()).fixed();
  }

  private ModelSource.Signature signature() {
    return source().signature(choices());
  }

  ModelSource.Choices choices() {
    return new ModelSource.Choices(
        getOrDefault(device()), Pairs.toMap(getOrDefault(sessionOptions())));
  }

  /** Returns the stage's identifier, which its copies share. */
  @Override
  public String uid() {
    return uid;
  }

  /** Returns a stage with the same model, which is shared, and with further parameters set. */
  @Override
  public BendayModel copy(ParamMap extra) {
    return copyValues(new BendayModel(uid), extra).holding(source()).setParent(parent());
  }

  /**
   * Returns the writer of a folder that holds the parameters and the whole model, for {@link
   * #load}.
   */
  @Override
  public MLWriter write() {
    return new SavedModel.Writer(DefaultParamsWritable.super.write(), source().onnx);
  }

  /** Returns the reader of saved stages, which Spark also calls as it loads a pipeline. */
  public static MLReader<BendayModel> read() {
    return new SavedModel.Reader();
  }

  /**
   * Loads a stage from the folder that {@code save} wrote, on any of Hadoop's file systems.
   *
   * @throws InvalidInputException if it holds no whole stage, or one of a newer format
   */
  public static BendayModel load(String path) {
    return read().load(path);
  }
}

package io.benday.benchmarks;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import io.benday.session.Outputs;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** ONNX Runtime through its Java API, with all of its optimisations. */
final class OnnxRuntimePeer implements AutoCloseable {
  private final OrtSession session;
  private final Map<String, OnnxTensor> inputs = new HashMap<>();

  OnnxRuntimePeer(Path model, Map<String, Tensor> feed, int threads) {
    OrtEnvironment environment =
        OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      environment.setTelemetry(false);
      options.setIntraOpNumThreads(threads);
      session = environment.createSession(model.toString(), options);
      for (Map.Entry<String, Tensor> input : feed.entrySet()) {
        inputs.put(input.getKey(), convert(environment, input.getValue()));
      }
    } catch (OrtException e) {
      throw new IllegalArgumentException(
          "ONNX Runtime cannot open " + model + ": " + e.getMessage(), e);
    }
  }

  private static OnnxTensor convert(OrtEnvironment environment, Tensor tensor) throws OrtException {
    OnnxJavaType type =
        switch (tensor.dataType()) {
          case FLOAT32 -> OnnxJavaType.FLOAT;
          case INT64 -> OnnxJavaType.INT64;
          case INT32 -> OnnxJavaType.INT32;
          case UINT8 -> OnnxJavaType.UINT8;
          case BOOL -> OnnxJavaType.BOOL;
          default ->
              throw new IllegalArgumentException(
                  "inputs of type " + tensor.dataType() + " are not compared");
        };
    ByteBuffer bytes =
        ByteBuffer.allocateDirect((int) tensor.bytes().byteSize()).order(ByteOrder.nativeOrder());
    MemorySegment.ofBuffer(bytes).copyFrom(tensor.bytes());
    return OnnxTensor.createTensor(environment, bytes, tensor.shape().dims(), type);
  }

  /** Runs the model, and copies its float outputs to the heap, where Benday's are too. */
  Map<String, FloatBuffer> run() {
    try (OrtSession.Result result = session.run(inputs)) {
      Map<String, FloatBuffer> outputs = new HashMap<>();
      for (Map.Entry<String, OnnxValue> output : result) {
        if (output.getValue() instanceof OnnxTensor tensor
            && tensor.getInfo().type == OnnxJavaType.FLOAT) {
          outputs.put(output.getKey(), tensor.getFloatBuffer());
        }
      }
      return outputs;
    } catch (OrtException e) {
      throw new IllegalArgumentException("ONNX Runtime failed: " + e.getMessage(), e);
    }
  }

  /**
   * Returns how far the furthest of Benday's outputs is from this side's, over the latter's length.
   */
  double distanceTo(Outputs outputs) {
    double furthest = 0;
    for (Map.Entry<String, FloatBuffer> output : run().entrySet()) {
      float[] ours = outputs.floats(output.getKey());
      FloatBuffer theirs = output.getValue();
      double error = ours.length == theirs.remaining() ? 0 : Double.POSITIVE_INFINITY;
      double size = Double.MIN_NORMAL;
      for (int i = 0; i < Math.min(ours.length, theirs.remaining()); i++) {
        error += Math.pow(ours[i] - theirs.get(i), 2);
        size += Math.pow(theirs.get(i), 2);
      }
      furthest = Math.max(furthest, Math.sqrt(error / size));
    }
    return furthest;
  }

  @Override
  public void close() {
    inputs.values().forEach(OnnxTensor::close);
    try {
      session.close();
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }
}

package io.benday.ir;

/**
 * Names an op.
 *
 * @param domain the op's namespace, {@link #ONNX} for the standard ops
 * @param type the op's name within its domain
 * @param version on a node, the opset whose rules it follows; on a definition, the first opset that
 *     it covers. Nodes carry their own, so a pass need not know the model's opset.
 */
public record OpId(String domain, String type, int version) {
  /** The domain of the standard ops, which files write as the empty string. */
  public static final String ONNX = "ai.onnx";

  /** The domain of the ops that Benday's own passes need and ONNX lacks. */
  public static final String BENDAY = "io.benday";

  /** The domain of PopART's own ops. */
  public static final String GRAPHCORE = "ai.graphcore";

  /** The opset that {@link #onnx} means. It stays fixed, so that plug-ins keep their meaning. */
  public static final int DEFAULT_OPSET = 21;

  /** Takes the empty domain of ONNX files to be {@link #ONNX}. */
  public OpId {
    domain = domain.isEmpty() ? ONNX : domain;
  }

  /** Returns a standard op, such as {@code Relu}, at {@link #DEFAULT_OPSET}. */
  public static OpId onnx(String type) {
    return new OpId(ONNX, type, DEFAULT_OPSET);
  }

  /** Returns an op of the domain {@link #BENDAY}, at version 1. */
  public static OpId benday(String type) {
    return new OpId(BENDAY, type, 1);
  }

  /** Returns an op of the domain {@link #GRAPHCORE}, at version 1. */
  public static OpId graphcore(String type) {
    return new OpId(GRAPHCORE, type, 1);
  }

  /** Returns this op at another version. */
  public OpId since(int newVersion) {
    return new OpId(domain, type, newVersion);
  }

  /** Returns whether the other names the same op, at whatever version. */
  public boolean isSameOp(OpId other) {
    return type.equals(other.type) && domain.equals(other.domain);
  }

  /** Returns the name without a version: {@code Relu}, or {@code com.example::Cube}. */
  public String qualifiedName() {
    return domain.equals(ONNX) ? type : domain + "::" + type;
  }

  @Override
  public String toString() {
    return qualifiedName() + "@" + version;
  }
}

package io.benday.devices.cpu.loops;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Writes one method of Vector API calls as bytecode.
 *
 * <p>C2 keeps a vector in a register only while it lies in a local variable of one method: not in
 * an array, and not across a call that it declines to inline. A loop over 24 sums must therefore be
 * spelled out, and this lets an ordinary Java loop do the spelling.
 */
final class VectorCode {
  /** Code that leaves one value on the stack. */
  interface Expression {
    void push();
  }

  /** A local variable or a parameter. */
  final class Local implements Expression {
    private final TypeKind kind;
    private final int slot;

    private Local(TypeKind kind, int slot) {
      this.kind = kind;
      this.slot = slot;
    }

    @Override
    public void push() {
      code.loadLocal(kind, slot);
    }

    void set(Expression value) {
      value.push();
      code.storeLocal(kind, slot);
    }
  }

  private static final String PACKAGE = VectorCode.class.getPackageName();
  private static final ClassDesc FLOATS = CD_float.arrayType();
  private static final ClassDesc VECTOR = ClassDesc.of("jdk.incubator.vector.Vector");
  private static final ClassDesc FLOAT_VECTOR = ClassDesc.of("jdk.incubator.vector.FloatVector");
  private static final ClassDesc SPECIES = ClassDesc.of("jdk.incubator.vector.VectorSpecies");
  private static final ClassDesc MASK = ClassDesc.of("jdk.incubator.vector.VectorMask");

  private static final ClassDesc INT_VECTOR = ClassDesc.of("jdk.incubator.vector.IntVector");
  private static final String OPERATORS = "jdk.incubator.vector.VectorOperators";

  /** Tells apart the classes of one name. */
  private static final AtomicInteger WRITTEN = new AtomicInteger();

  private final CodeBuilder code;
  private final MethodTypeDesc type;
  private int parametersTaken;

  private VectorCode(CodeBuilder code, MethodTypeDesc type) {
    this.code = code;
    this.type = type;
  }

  /**
   * Returns an object of a new class, whose one method, of no result, has the given body. The
   * object is also a {@link Runnable}, which makes an idle call: one without arrays, that returns
   * at once.
   */
  static <T> T implement(Class<T> face, String className, Consumer<VectorCode> body) {
    Method method =
        Arrays.stream(face.getMethods())
            .filter(each -> Modifier.isAbstract(each.getModifiers()))
            .findFirst()
            .orElseThrow();
    MethodTypeDesc type =
        MethodType.methodType(void.class, method.getParameterTypes())
            .describeConstable()
            .orElseThrow();
    ClassDesc own = ClassDesc.of(PACKAGE, className + "_" + WRITTEN.incrementAndGet());
    int firstArray =
        IntStream.range(0, type.parameterCount())
            .filter(i -> type.parameterType(i).isArray())
            .findFirst()
            .orElseThrow();
    byte[] bytes =
        ClassFile.of()
            .build(
                own,
                builder ->
                    builder
                        .withFlags(ClassFile.ACC_FINAL)
                        .withInterfaceSymbols(describe(face), describe(Runnable.class))
                        .withMethodBody(
                            "run",
                            MTD_void,
                            ClassFile.ACC_PUBLIC,
                            code -> writeIdleCall(code, own, method.getName(), type))
                        .withMethodBody(INIT_NAME, MTD_void, 0, VectorCode::writeConstructor)
                        .withMethodBody(
                            method.getName(),
                            type,
                            ClassFile.ACC_PUBLIC,
                            code -> {
                              Label done = code.newLabel();
                              code.aload(code.parameterSlot(firstArray)).ifnull(done);
                              body.accept(new VectorCode(code, type));
                              code.labelBinding(done).return_();
                            }));
    try {
      // Not a hidden class, whose frames a profiler would leave out.
      return face.cast(
          MethodHandles.lookup().defineClass(bytes).getDeclaredConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("could not make " + className, e);
    }
  }

  private static void writeConstructor(CodeBuilder code) {
    code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_();
  }

  private static void writeIdleCall(
      CodeBuilder code, ClassDesc own, String name, MethodTypeDesc type) {
    code.aload(0);
    for (ClassDesc parameter : type.parameterList()) {
      code.loadConstant(parameter.isPrimitive() ? 0 : ConstantDescs.NULL);
    }
    code.invokevirtual(own, name, type).return_();
  }

  private static ClassDesc describe(Class<?> type) {
    return type.describeConstable().orElseThrow();
  }

  Local nextParameter() {
    int index = parametersTaken++;
    return new Local(TypeKind.from(type.parameterType(index)), code.parameterSlot(index));
  }

  Local newInt(Expression first) {
    return newLocal(TypeKind.INT, first);
  }

  /** Makes a variable for a vector or an array. */
  Local newReference(Expression first) {
    return newLocal(TypeKind.REFERENCE, first);
  }

  private Local newLocal(TypeKind kind, Expression first) {
    Local local = new Local(kind, code.allocateLocal(kind));
    local.set(first);
    return local;
  }

  /** Runs the body while the counter, which then advances by the step, is below the end. */
  void loop(Local counter, Expression end, int step, Runnable body) {
    Label test = code.newBoundLabel();
    Label done = code.newLabel();
    counter.push();
    end.push();
    code.if_icmpge(done);
    body.run();
    counter.set(plus(counter, step));
    code.goto_(test).labelBinding(done);
  }

  Expression constant(int value) {
    return () -> code.loadConstant(value);
  }

  Expression field(Expression object, Class<?> owner, String name, Class<?> fieldType) {
    return after(() -> code.getfield(describe(owner), name, describe(fieldType)), object);
  }

  Expression plus(Expression x, Expression y) {
    return after(code::iadd, x, y);
  }

  Expression plus(Expression x, int y) {
    return y == 0 ? x : plus(x, constant(y));
  }

  Expression times(Expression x, Expression y) {
    return after(code::imul, x, y);
  }

  Expression times(Expression x, int y) {
    return y == 1 ? x : times(x, constant(y));
  }

  Expression and(Expression x, Expression y) {
    return after(code::iand, x, y);
  }

  Expression least(Expression x, Expression y) {
    MethodTypeDesc signature = MethodTypeDesc.of(CD_int, CD_int, CD_int);
    return after(() -> code.invokestatic(describe(Math.class), "min", signature), x, y);
  }

  Expression intAt(Expression ints, int index) {
    return after(code::iaload, ints, constant(index));
  }

  Expression arrayAt(Expression arrays, int index) {
    return after(code::aaload, arrays, constant(index));
  }

  Expression element(Expression array, Expression index) {
    return after(code::faload, array, index);
  }

  Expression zero() {
    return make("zero", MethodTypeDesc.of(FLOAT_VECTOR, SPECIES));
  }

  Expression broadcast(Expression number) {
    return make("broadcast", MethodTypeDesc.of(FLOAT_VECTOR, SPECIES, CD_float), number);
  }

  Expression broadcast(float number) {
    return broadcast(() -> code.loadConstant(number));
  }

  Expression load(Expression array, Expression index) {
    return make(
        "fromArray", MethodTypeDesc.of(FLOAT_VECTOR, SPECIES, FLOATS, CD_int), array, index);
  }

  void store(Expression vector, Expression array, Expression index) {
    call("intoArray", MethodTypeDesc.of(CD_void, FLOATS, CD_int), vector, array, index).push();
  }

  Expression add(Expression x, Expression y) {
    return binary("add", x, y);
  }

  Expression sub(Expression x, Expression y) {
    return binary("sub", x, y);
  }

  Expression mul(Expression x, Expression y) {
    return binary("mul", x, y);
  }

  /** Calls the method of that name of {@code FloatVector}. */
  Expression binary(String method, Expression x, Expression y) {
    return call(method, MethodTypeDesc.of(FLOAT_VECTOR, VECTOR), x, y);
  }

  Expression unary(String method, Expression x) {
    return call(method, MethodTypeDesc.of(FLOAT_VECTOR), x);
  }

  /** Applies one of the {@code VectorOperators} to each lane's bits, as an int, and a number. */
  Expression onBits(Expression x, String operator, int number) {
    ClassDesc binary = ClassDesc.of(OPERATORS + "$Binary");
    ClassDesc declared =
        operator.equals("ADD") || operator.equals("AND")
            ? ClassDesc.of(OPERATORS + "$Associative")
            : binary;
    return () -> {
      call("reinterpretAsInts", MethodTypeDesc.of(INT_VECTOR), x).push();
      code.getstatic(ClassDesc.of(OPERATORS), operator, declared)
          .loadConstant(number)
          .invokevirtual(INT_VECTOR, "lanewise", MethodTypeDesc.of(INT_VECTOR, binary, CD_int))
          .invokevirtual(INT_VECTOR, "reinterpretAsFloats", MethodTypeDesc.of(FLOAT_VECTOR));
    };
  }

  /** Returns {@code x * y + z}. */
  Expression fma(Expression x, Expression y, Expression z) {
    return call("fma", MethodTypeDesc.of(FLOAT_VECTOR, VECTOR, VECTOR), x, y, z);
  }

  /** Returns, for each lane, the element of x and y joined that the index in that lane names. */
  Expression select(Expression indices, Expression x, Expression y) {
    return call("selectFrom", MethodTypeDesc.of(FLOAT_VECTOR, VECTOR, VECTOR), indices, x, y);
  }

  /** Returns {@code chosen} in the lanes where {@code x < y}, and {@code otherwise} in the rest. */
  Expression whereLess(Expression x, Expression y, Expression chosen, Expression otherwise) {
    return where("LT", x, y, chosen, otherwise);
  }

  /** The same for any comparison among the {@code VectorOperators}. */
  Expression where(
      String test, Expression x, Expression y, Expression chosen, Expression otherwise) {
    ClassDesc comparison = ClassDesc.of(OPERATORS + "$Comparison");
    Expression operator = () -> code.getstatic(ClassDesc.of(OPERATORS), test, comparison);
    Expression mask = call("compare", MethodTypeDesc.of(MASK, comparison, VECTOR), x, operator, y);
    return call("blend", MethodTypeDesc.of(FLOAT_VECTOR, VECTOR, MASK), otherwise, chosen, mask);
  }

  private Expression make(String name, MethodTypeDesc signature, Expression... operands) {
    Expression invocation = after(() -> code.invokestatic(FLOAT_VECTOR, name, signature), operands);
    return () -> {
      code.getstatic(ClassDesc.of(PACKAGE, "Lanes"), "SPECIES", SPECIES);
      invocation.push();
    };
  }

  private Expression call(String name, MethodTypeDesc signature, Expression... operands) {
    return after(() -> code.invokevirtual(FLOAT_VECTOR, name, signature), operands);
  }

  private static Expression after(Runnable instruction, Expression... operands) {
    return () -> {
      for (Expression operand : operands) {
        operand.push();
      }
      instruction.run();
    };
  }
}

/**
 * A graph of variables and vertices on tiles, and the engine that simulates it. It programs
 * simulated IPUs directly, much as Poplar does real ones. To run an ONNX model on them, choose the
 * device {@code ipu-sim} instead.
 *
 * {@snippet :
 * TileGraph graph = new TileGraph(Target.mk2());
 * TileTensor x = graph.addVariable("x", DataType.FLOAT32, 1024);
 * graph.mapLinearly(x);
 * Sequence program = new Sequence(Program.fromHost("x", x));
 * ElementwiseOps.mapInPlace(graph, UnaryOp.SQUARE, x, program, "square");
 * program.add(Program.toHost(x, "y"));
 * Map<String, Tensor> received = new HashMap<>();
 * Trace trace = new Engine(graph, program).run(Host.of(Map.of("x", data), received));
 * }
 *
 * <p>Start at {@link TileGraph}, for a {@link Target}. Its variables are seen through {@link
 * TileTensor}s, and a {@link ComputeSet} puts a {@link Vertex} to work on them. An {@link Engine}
 * runs a {@link Program} of such steps. Bytes are counted, and cycles are estimates.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.tile;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;

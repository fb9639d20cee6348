/**
 * The graph as plain data. Nothing here knows what an op means, or holds a plug-in object.
 *
 * <p>Start at {@link Graph}. Its {@link Node}s read and compute {@link Value}s. A node has an
 * {@link OpId} and {@link Attributes}, which say what it computes, and {@link Settings}, which say
 * where and when. A {@link Model} is a graph with what an ONNX file says around it. {@link
 * Scheduler} orders the nodes, and {@link GraphText} prints and parses a graph.
 *
 * <p>Graphs, nodes and values are mutable, and compared by identity. Editing them infers no types:
 * to add nodes, a pass uses an {@link io.benday.op.Emitter}, which does.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.ir;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;

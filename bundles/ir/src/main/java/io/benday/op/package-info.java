/**
 * How an op is defined, and the services that apply definitions to graphs.
 *
 * <p>To add an op, start at {@link OpDefinition}, which names it and infers its types. Each further
 * interface on the same class adds an ability:
 *
 * <ul>
 *   <li>To run: {@link PlainKernel}, {@link View} or {@link Decomposable}.
 *   <li>To train: {@link Differentiable}, and for some ops {@link TrainingAware}, {@link
 *       Stochastic} or {@link Unrollable}.
 *   <li>To be optimised: {@link Foldable}, {@link Elementwise}, {@link Modifier} or {@link
 *       Assembly}.
 * </ul>
 *
 * <p>A definition reads its node through {@link Operands}, and adds nodes through an {@link
 * Emitter}. Passes and devices use definitions through {@link OpCatalog}, {@link Evaluator} and
 * {@link Verifier}.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.op;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;

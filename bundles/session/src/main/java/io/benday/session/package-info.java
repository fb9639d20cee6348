/**
 * Loads, builds, runs and trains models. Start at {@link io.benday.session.InferenceSession},
 * {@link io.benday.session.TrainingSession} or {@link io.benday.session.Benday}.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.benday.session;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;

package io.benday.itests.compiler;

import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;

@RunWith(PaxExam.class)
public class InPlacingIT extends InPlacingTest {}

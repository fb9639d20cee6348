package io.benday.itests.simulator;

import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;

@RunWith(PaxExam.class)
public class SimulatorIT extends SimulatorTest {}

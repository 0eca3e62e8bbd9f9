package io.heddle.agent;

import java.util.List;

/** What the agent shows on JMX, as {@code io.heddle:type=Agent}. */
public interface AgentMXBean {
    /** {@return a line for each place whose pools are Heddle's} */
    List<String> getPlacesMoved();

    /** {@return a line for each place that was left alone, with the reason} */
    List<String> getPlacesLeftAlone();

    /**
     * Does what the {@code report} option does at exit. It takes about 200 ms if tasks are waiting anywhere.
     *
     * @return the places, and every pool with its statistics and findings
     */
    String report();
}

package dev.yarnmend.target.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeListTest {
  private final NodeList nodes =
      new NodeList(
          List.of(
              NodeList.Node.of("One.example", "RUNNING", 9),
              NodeList.Node.of("one.example", "LOST", 3),
              NodeList.Node.of("two", "UNHEALTHY", 1),
              NodeList.Node.of("twin.east", "RUNNING", 1),
              NodeList.Node.of("twin.west", "SHUTDOWN", 1)));

  @ParameterizedTest
  @CsvSource({
    "one.example,RUNNING",
    "ONE,RUNNING",
    "two.example,UNHEALTHY",
    "one.elsewhere,",
    "twin,",
    "twin.west,SHUTDOWN"
  })
  void findsAHostUnlessItsNameIsInDoubt(String host, String state) {
    assertThat(nodes.find(host).map(NodeList.Node::state).orElse(null)).isEqualTo(state);
  }

  @Test
  void countsTheNodesThatSendHeartbeats() {
    assertThat(nodes.joined()).isEqualTo(3);
  }
}

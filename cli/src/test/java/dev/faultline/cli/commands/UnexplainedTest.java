package dev.faultline.cli.commands;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.cli.Invocation;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnexplainedTest {
    private static final String AT_INFO = "2026/03/10 09:14:07 < can't open the ledger: Permission denied\n";

    @ParameterizedTest
    @ValueSource(strings = {"text", "markdown", "html"})
    void anErrorThatNoRuleKnowsIsListed(String format) {
        Invocation run = Invocation.withInput(
                "F0310 09:14:07.000000 1 books.go:12] the books do not balance", "analyze", "--output", format, "-");

        assertThat(run.out()).containsSubsequence("Unexplained", "the books do not balance");
    }

    @ParameterizedTest
    @CsvSource({"3,true", "300,false"})
    void anExcerptIsNotTakenAsProofOfHealth(int lines, boolean warned) {
        Invocation run = Invocation.withInput("reading a page\n".repeat(lines), "analyze", "-");

        assertThat(run.out().contains("cannot show that the whole cluster is well"))
                .isEqualTo(warned);
    }

    @Test
    void aShortRowOfAMarkdownTableIsShown() {
        String table =
                "| NAME | DESIRED | CURRENT | AGE |\n| ---- | ---- | ---- | ---- |\n| ledger | 2 | 0 | 9m |\n| shop | 2 | 2 | 9m |";

        assertThat(Invocation.withInput(table, "analyze", "-").out())
                .contains("ledger 2 0 9m")
                .doesNotContain("shop");
    }

    @Test
    void aSecretsValueIsNotShownForTheStatusThatItNames() {
        String secret =
                "apiVersion: v1\nkind: Secret\nmetadata:\n  name: alerts\nstringData:\n  hook: call plum-tree-seven on CrashLoopBackOff\n";

        assertThat(Invocation.withInput(secret, "analyze", "-").out())
                .startsWith("No incidents")
                .doesNotContain("plum-tree-seven");
    }

    @Test
    void jsonHoldsOnlyIncidents() {
        assertThat(Invocation.withInput(AT_INFO, "analyze", "--output", "json", "-")
                        .out())
                .isEmpty();
    }

    @Test
    void atMostFiveAreListed() {
        String errors = Stream.of("one", "two", "three", "four", "five", "six", "seven")
                .map(word -> "E0310 09:14:07.000000 1 books.go:12] ledger " + word + " is short")
                .collect(joining("\n"));

        assertThat(Invocation.withInput(errors, "analyze", "-").out().lines())
                .filteredOn(line -> line.contains("ledger"))
                .hasSize(5);
    }

    @ParameterizedTest
    @CsvSource({"3,true", "300,false"})
    void aFailureWithNoLevelIsListedOnlyInAnExcerpt(int otherLines, boolean listed) {
        Invocation run = Invocation.withInput("reading a page\n".repeat(otherLines) + AT_INFO, "analyze", "-");

        assertThat(run.out().contains("can't open the ledger")).isEqualTo(listed);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Name: worker-2~Roles: <none>~Taints: dedicated=db:NoSchedule~        node.kubernetes.io/not-ready:NoSchedule~Unschedulable: false|io/not-ready",
                "...~    Last State:     Terminated~      Reason:       OOMKilled~    Ready:          True|Reason: OOMKilled",
                "{~\"kind\": \"Namespace\",~\"metadata\": {~\"deletionTimestamp\": \"2025-03-10T09:14:07Z\",~|deletionTimestamp",
                "ledger-0   0/1   Init:0/2   0   14m|ledger-0 0/1 Init:0/2",
                "NAME     DESIRED   CURRENT   UP-TO-DATE   AVAILABLE   AGE~ledger   2         0         0            0           22s|ledger 2 0 0 0",
                "NAME     HOSTS          ADDRESS   PORTS   AGE~ledger   shop.example             80      9h|ledger shop.example 80",
                "ledger   <none>      3h|ledger <none>",
                "NAME       READY   STATUS    RESTARTS   AGE~ledger-0   1/1     Running   84         6d|ledger-0 1/1 Running 84",
                "Name: export~Completions: 1~Pods Statuses:  0 Running / 0 Succeeded / 2 Failed|2 Failed",
                "Name: ledger~Metrics: ( current / target )~  resource cpu on pods:  <unknown> / 80%|<unknown> / 80%"
            })
    void aBadStatusInCutOffOutputIsShown(String lines, String status) {
        assertThat(Invocation.withInput(lines.replace('~', '\n'), "analyze", "-")
                        .out())
                .doesNotContain("no rule recognised a fault")
                .contains(status);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Name: ledger-0\nStatus: Running\nTolerations: node.kubernetes.io/not-ready:NoExecute\n",
                "NAME          READY   STATUS      RESTARTS   AGE\nexport-x7k2p  0/1     Completed   0          4h\n",
                "12 passed, 0 failed",
                "node.kubernetes.io/unreachable:NoExecute op=Exists for 300s",
                "failureThreshold: 3",
                "terminationMessagePolicy: FallbackToLogsOnError"
            })
    void wordsThatReportNoFailureAreNotListed(String line) {
        assertThat(Invocation.withInput(line, "analyze", "-").out())
                .startsWith("No incidents")
                .doesNotContain("Unexplained");
    }
}

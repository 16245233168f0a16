package io.sluice.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sluice.contracts.Change;
import io.sluice.contracts.Change.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SacctmgrTest {
    @Test
    void neighboursShareACommand() {
        assertThat(lines(
                        Change.of(Kind.ADD_ACCOUNT, "a", "", "top"),
                        Change.of(Kind.ADD_USER, "a", "ana", ""),
                        Change.of(Kind.ADD_USER, "a", "ben", ""),
                        Change.of(Kind.SET_SHARES, "a", "ana", "parent"),
                        new Change(Kind.SET_QOS, "a", "", null, "high,low", "low"),
                        new Change(Kind.REMOVE_USER, "b", "ben", null, "", "a"),
                        Change.of(Kind.REMOVE_ACCOUNT, "b", "", "")))
                .containsExactly(
                        "sacctmgr -i add account name=a parent=top cluster=lab",
                        "sacctmgr -i add user name=ana,ben account=a cluster=lab",
                        "sacctmgr -i modify user where name=ana account=a cluster=lab set fairshare=parent",
                        "sacctmgr -i modify account where name=a cluster=lab set qos=high,low defaultqos=low",
                        "sacctmgr -i modify user where name=ben cluster=lab set defaultaccount=a",
                        "sacctmgr -i delete user where name=ben account=b cluster=lab",
                        "sacctmgr -i delete account where name=b cluster=lab");
    }

    @Test
    void aReleaseRestoresALimitOrClearsIt() {
        assertThat(lines(
                        Change.of(Kind.HOLD_JOBS, "a", "", ""),
                        Change.of(Kind.RELEASE_JOBS, "a", "", "7"),
                        Change.of(Kind.RELEASE_JOBS, "b", "", "")))
                .containsExactly(
                        "sacctmgr -i modify account where name=a cluster=lab set grpjobs=0",
                        "sacctmgr -i modify account where name=a cluster=lab set grpjobs=7",
                        "sacctmgr -i modify account where name=b cluster=lab set grpjobs=-1");
    }

    @Test
    void aCommandHasAtMostAHundredNames() {
        List<Change> changes = IntStream.range(0, 250)
                .mapToObj(i -> Change.of(Kind.ADD_USER, "a", "u" + i, ""))
                .toList();

        assertThat(Sacctmgr.steps("lab", changes))
                .extracting(step -> step.changes().size())
                .containsExactly(100, 100, 50);
    }

    @Test
    void aNameStaysTextInTheShell() {
        assertThat(lines(Change.of(Kind.REMOVE_ACCOUNT, "a; $(b)", "", "")))
                .containsExactly("sacctmgr -i delete account where 'name=a; $(b)' cluster=lab");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "a,b", "a=b", "it's", "\"a\"", "a\nb", "a[1-9]", "+a"})
    void aNameThatWouldMeanOthersIsRefused(String name) {
        assertThatIllegalArgumentException().isThrownBy(() -> Change.of(Kind.REMOVE_USER, "a", name, ""));
    }

    private static List<String> lines(Change... changes) {
        return Sacctmgr.steps("lab", List.of(changes)).stream()
                .map(Sacctmgr.Step::line)
                .toList();
    }

    @Test
    void cancelsEachJobByItself() {
        assertThat(Sacctmgr.steps(
                        "lab",
                        List.of(
                                new Change(Change.Kind.CANCEL_JOB, "", "asha", "100", "7_1", ""),
                                new Change(Change.Kind.CANCEL_JOB, "", "asha", "100", "8", ""))))
                .map(Sacctmgr.Step::line)
                .containsExactly("scancel --state=RUNNING --user=asha 7_1", "scancel --state=RUNNING --user=asha 8");
    }
}

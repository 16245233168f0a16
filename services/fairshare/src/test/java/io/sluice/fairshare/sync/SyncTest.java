package io.sluice.fairshare.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import io.sluice.contracts.AccountBook;
import io.sluice.contracts.Association;
import io.sluice.contracts.Change;
import io.sluice.fairshare.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyncTest {
    private static final String TODAY = "group,parent,members/a,,ana ben/b,a,cat dan/";

    private final AccountBook accounts = book();

    @Test
    void aSheetThatAgreesPlansNothing() {
        assertThat(plan(TODAY, false)).isEmpty();
    }

    @Test
    void whoJoinsAGroupChargesIt() {
        assertThat(plan(
                        "group,parent,members,shares,qos/a,,ana ben/b,a,cat dan/new,b,ana eve zoe,5,high normal/",
                        false))
                .containsExactly(
                        "ADD_ACCOUNT new  b",
                        "SET_SHARES new  5",
                        "SET_QOS new  high,normal",
                        "ADD_USER new ana ",
                        "ADD_USER new eve ",
                        "ADD_USER new zoe ",
                        "SET_DEFAULT_ACCOUNT new eve new",
                        "SET_DEFAULT_ACCOUNT new zoe new");
    }

    @Test
    void aListOfQosWithoutTheDefaultBringsItsOwn() {
        assertThat(sync("group,user,qos/a,,high/a,ana,high normal/a,ben,normal/", accounts, false)
                        .changes())
                .extracting(Change::user, Change::newDefault)
                .containsExactly(tuple("", "high"), tuple("ana", ""), tuple("ben", "normal"));
    }

    @Test
    void whoLeavesTheirDefaultGetsAnother() {
        assertThat(plan("group,members/a,ana cat dan/", false))
                .contains("SET_DEFAULT_ACCOUNT a dan a")
                .endsWith("REMOVE_USER b dan ", "REMOVE_USER a ben other", "REMOVE_ACCOUNT b  ");
    }

    @Test
    void nobodyIsLockedOutByAListThatLacksTheirDefault() {
        AccountBook book = new AccountBook(
                Sample.associations("root>top", "top>a", "top>b", "a/ana", "a/own").stream()
                        .map(one -> one.user().equals("own")
                                ? one.withQos("normal", "normal")
                                : one.account().equals("b")
                                        ? one.withQos("high", "high")
                                        : one.withQos("high,normal", "normal"))
                        .toList(),
                Map.of());
        List<Association> before = book.associations();

        assertThat(sync("group,qos/a,high/", book, false).changes())
                .extracting(Change::kind, Change::user, Change::newDefault)
                .containsExactly(
                        tuple(Change.Kind.INHERIT_DEFAULT_QOS, "ana", ""),
                        tuple(Change.Kind.SET_QOS, "", "high"),
                        tuple(Change.Kind.SET_QOS, "own", "normal"));
        assertThat(sync("group,parent/a,b/", new AccountBook(before, Map.of()), false)
                        .changes())
                .extracting(Change::kind, Change::user)
                .containsExactly(
                        tuple(Change.Kind.INHERIT_DEFAULT_QOS, ""),
                        tuple(Change.Kind.INHERIT_DEFAULT_QOS, "ana"),
                        tuple(Change.Kind.MOVE_ACCOUNT, ""),
                        tuple(Change.Kind.SET_QOS, "own"));
    }

    @Test
    void aCoordinatorOfAnotherSubtreeKeepsTheirLastAccount() {
        accounts.ensure(Change.Kind.ADD_USER, "b", "boss", "");

        assertThat(plan("group,members/a,ana ben/", true)).containsExactly("REMOVE_USER b cat ", "REMOVE_USER b dan ");
    }

    @ParameterizedTest
    @CsvSource({"SET_DEFAULT_ACCOUNT, b, cat", "SET_DEFAULT_ACCOUNT, b, ben", "ADD_USER, other, dan"})
    void aRemovalIsOutOfDateOnceItWouldDamageADefault(Change.Kind kind, String account, String user) {
        List<Change> changes = sync("group,members/a,ana/b,/", book(), true).changes();
        accounts.ensure(Change.Kind.ADD_USER, account, user, "");
        accounts.ensure(kind, account, user, account);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> accounts.due("top", changes))
                .withMessageContaining("the accounts of " + user + " have changed");
    }

    @Test
    void aSheetThatLacksManyOrListsNoMembersRemovesNobody() {
        assertThat(sync("group,members/a,ana ben/b,cat da", book(), false).changes())
                .noneMatch(Change::removes);
        assertThat(plan("group,members/a,ana ben/", false)).isEmpty();
        assertThat(plan("group,shares/a,1/", true)).isEmpty();
        assertThat(plan("group,members/a,ana ben/", true)).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "other,,ana|outside top",
                "c,other,ana|outside top",
                "c,typo,ana|no group of the sheet",
                "c,d/d,c|a circle",
                "c,,ana,gold|no QOS gold"
            })
    void aSheetThatDoesNotFitIsRefused(String rows, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> plan("group,parent,members,qos/" + rows + "/", true))
                .withMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "SET_SHARES, a, '', 9, '9'' where ''1'",
        "ADD_USER, b, eve, '', is not empty",
        "MOVE_ACCOUNT, a, '', other, outside top"
    })
    void aPlanIsOutOfDateOnceSlurmHasChanged(Change.Kind kind, String account, String user, String to, String cause) {
        List<Change> changes =
                sync("group,members,shares/a,ana ben,3/", book(), true).changes();
        accounts.ensure(kind, account, user, to);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> accounts.due("top", changes))
                .withMessageContaining(cause);
    }

    @Property(seed = "4", tries = 300)
    void aPlanCanBeCutShortAnywhereAndStaysInItsSubtree(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> groups = new ArrayList<>(List.of("a", "b", "c", "d"));
        Collections.shuffle(groups, random);
        StringBuilder sheet = new StringBuilder("group,parent,members,shares/");
        for (int i = random.nextInt(3); i < groups.size(); i++) {
            sheet.append("%s,%s,%s,%d/"
                    .formatted(
                            groups.get(i),
                            i == 3 || random.nextBoolean() ? "top" : groups.get(i + 1),
                            Stream.of("ana", "ben", "cat", "eve")
                                    .filter(user -> random.nextBoolean())
                                    .collect(Collectors.joining(" ")),
                            random.nextInt(3)));
        }
        List<Change> changes = sync(sheet.toString(), book(), true).changes();
        AccountBook slurm = book();
        int made = random.nextInt(changes.size() + 1);
        slurm.due("top", changes.subList(0, made));

        assertThat(slurm.due("top", changes)).isEqualTo(changes.subList(made, changes.size()));
        assertThat(sync(sheet.toString(), slurm, true).changes()).isEmpty();
        assertThat(slurm.members("other")).containsExactly("ben", "cat", "eve");
    }

    private List<String> plan(String sheet, boolean mayShrink) {
        return sync(sheet, accounts, mayShrink).changes().stream()
                .map(change -> change.kind() + " " + change.account() + " " + change.user() + " " + change.to()
                        + change.newDefault())
                .toList();
    }

    private static Sync sync(String sheet, AccountBook accounts, boolean mayShrink) {
        return new Sync(
                RosterReader.read(sheet.replace('/', '\n').getBytes(UTF_8)),
                accounts,
                "top",
                new Sync.Known(Set.of("normal", "high"), Map.of("other", List.of("boss"))),
                mayShrink);
    }

    private static AccountBook book() {
        return new AccountBook(
                Sample.associations(
                        "root>top",
                        "top>a",
                        "a>b",
                        "root>other",
                        "a/ana",
                        "a/ben",
                        "b/cat",
                        "b/dan",
                        "other/ben",
                        "other/cat",
                        "other/eve"),
                Map.of("ana", "a", "ben", "a", "cat", "other", "dan", "b", "eve", "other"));
    }
}

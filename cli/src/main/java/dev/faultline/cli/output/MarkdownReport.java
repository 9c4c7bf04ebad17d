package dev.faultline.cli.output;

import dev.faultline.history.query.Facts;
import dev.faultline.schemas.Durations;
import dev.faultline.schemas.incident.Evidence;
import dev.faultline.schemas.incident.Incident;
import dev.faultline.schemas.incident.Moment;
import dev.faultline.schemas.incident.Step;
import dev.faultline.schemas.incident.Trigger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** An incident for a ticket or a post-mortem. */
public final class MarkdownReport {
    private MarkdownReport() {}

    /** A draft: what is known, and then the questions that only people can answer. */
    public static String postMortem(Incident incident, List<Incident> earlier) {
        StringBuilder page = new StringBuilder("# Post-mortem (draft)\n\n")
                .append(Markdown.text("Incident " + incident.id() + " in cluster " + incident.cluster()
                        + Facts.duration(incident)
                                .map(lasted -> " lasted " + Durations.format(lasted) + ".")
                                .orElse(" is still open.")))
                .append("\n\n")
                .append(of(incident))
                .append("\n## Has this happened before?\n\n")
                .append(earlier.isEmpty() ? "No earlier incident on record has this cause.\n" : "");
        for (Incident other : earlier) {
            page.append("- ")
                    .append(Markdown.text(Phrases.time(other.firstSeen()) + ", " + other.cluster() + ", "
                            + Phrases.where(other) + ": "
                            + Facts.duration(other).map(Durations::format).orElse("still open") + " (" + other.id()
                            + ")"))
                    .append('\n');
        }
        return page.append("""

                        ## Impact

                        _What did users notice, and for how long?_

                        ## Response

                        _Who did what, and when? What helped, and what was in the way?_

                        ## Follow-up

                        - [ ] _What would prevent it, or shorten it?_
                        """).toString();
    }

    static String of(Incident incident) {
        StringBuilder page = new StringBuilder(
                "## " + Markdown.text(incident.title()) + "\n\n" + Markdown.text(incident.summary()) + "\n\n");
        BiConsumer<String, String> fact = (name, value) -> page.append("- **")
                .append(name)
                .append(":** ")
                .append(Markdown.text(value))
                .append('\n');
        fact.accept(
                "Cause",
                incident.cause() + " (" + (incident.severity() + ", " + incident.status()).toLowerCase(Locale.ROOT)
                        + ")");
        fact.accept("Where", Phrases.where(incident));
        Optional.ofNullable(incident.details().get("peers")).ifPresent(peers -> fact.accept("Peers", peers));
        fact.accept("Since", Phrases.since(incident));
        Phrases.ending(incident).ifPresent(ending -> fact.accept("Ended", ending));
        Trigger trigger = incident.trigger();
        if (trigger != null) {
            fact.accept(
                    "Likely trigger",
                    trigger.title() + ": " + trigger.evidence().text() + " (" + Phrases.origin(trigger.evidence())
                            + ")");
        }
        section(
                page,
                "Evidence",
                incident.evidence(),
                evidence ->
                        "- " + Markdown.text(Phrases.origin(evidence)) + "\n" + Markdown.block(evidence.text(), "  "));
        section(
                page,
                "Symptoms",
                incident.symptoms(),
                symptom -> "- " + Markdown.text(Phrases.symptom(symptom)) + "\n");
        boolean dated = !incident.evidence().stream().allMatch(Evidence::undated);
        section(
                page,
                "Timeline",
                timeline(incident, dated),
                moment -> "- " + Phrases.time(moment.time()) + ": " + Markdown.text(moment.text()) + "\n");
        section(page, "Confirm", Phrases.steps(incident, Step.Purpose.CONFIRM), MarkdownReport::step);
        section(page, "Fix", Phrases.steps(incident, Step.Purpose.FIX), MarkdownReport::step);
        return page.toString();
    }

    /** Times that the input did not give would mislead, so undated evidence has no timeline. */
    private static List<Moment> timeline(Incident incident, boolean dated) {
        Stream<Moment> end = Stream.ofNullable(incident.closure())
                .map(closure -> new Moment(
                        closure.time(),
                        "closed",
                        "The incident is " + incident.status().name().toLowerCase(Locale.ROOT),
                        null));
        return dated ? Stream.concat(incident.timeline().stream(), end).toList() : List.of();
    }

    private static String step(Step step) {
        return "1. " + (step.destructive() ? "**Destructive.** " : "") + Markdown.text(step.text()) + "\n"
                + (step.command() == null ? "" : Markdown.block(step.command(), "   "));
    }

    private static <T> void section(StringBuilder page, String title, List<T> items, Function<T, String> format) {
        if (!items.isEmpty()) {
            page.append("\n### ").append(title).append("\n\n");
            items.forEach(item -> page.append(format.apply(item)));
        }
    }
}

package shale.frontend.glsl.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import shale.frontend.glsl.builtin.FunctionLibrary;
import shale.frontend.glsl.builtin.StageVariables;
import shale.frontend.glsl.check.Checker;
import shale.frontend.glsl.check.Symbol;
import shale.frontend.glsl.language.Keyword;
import shale.frontend.glsl.language.Keywords;
import shale.frontend.glsl.preprocess.MacroText;
import shale.frontend.glsl.preprocess.Names;
import shale.frontend.glsl.tree.GlslFunction;
import shale.frontend.glsl.tree.Signature;
import shale.frontend.glsl.type.StructType;
import shale.ir.api.editor.Entity;
import shale.ir.api.source.Positions;

/** What names mean at the place that the parser has reached. */
record Surroundings(Names names, Checker checker, FunctionLibrary library) {
    /** Every name that can be written here, in alphabetical order. */
    List<Entity> visible() {
        Set<String> words = new TreeSet<>(library.names());
        words.addAll(StageVariables.names());
        words.addAll(Keywords.words());
        names.all().forEach(name -> words.add(name.text()));
        List<Entity> entities = new ArrayList<>();
        for (String word : words) {
            macro(word)
                    .or(() -> find(word))
                    .map(Meaning::entity)
                    .or(() -> keyword(word))
                    .ifPresent(entities::add);
        }
        return entities;
    }

    Optional<Meaning> macro(String word) {
        return MacroText.of(names.intern(word))
                .map(macro -> new Meaning(word, Entity.Kind.MACRO, macro.directive(), macro.position()));
    }

    /** The variable, type or function of a name. */
    Optional<Meaning> find(String word) {
        Symbol symbol = checker.scopes().find(names.intern(word));
        if (symbol != null && !(symbol instanceof Symbol.FunctionName)) {
            return of(word, symbol);
        }
        return Optional.ofNullable(checker.names().predeclared(word, Positions.NONE))
                .map(builtIn -> Meaning.of(builtIn, Entity.Kind.VARIABLE))
                .or(() -> function(word));
    }

    /** Says nothing of a function, whose symbol does not tell the overload. */
    static Optional<Meaning> of(String word, Symbol symbol) {
        if (symbol instanceof Symbol.Value value) {
            return Optional.of(Meaning.of(value.variable(), Entity.Kind.VARIABLE));
        }
        if (symbol instanceof Symbol.BlockMember member && member.block().type() instanceof StructType block) {
            return Optional.of(Meaning.of(block.members().get(member.index()), Entity.Kind.VARIABLE));
        }
        return symbol instanceof Symbol.TypeName named
                ? Optional.of(Meaning.ofType(word, named.type(), named.position()))
                : Optional.empty();
    }

    private Optional<Meaning> function(String word) {
        List<GlslFunction> own = checker.unit().functions().getOrDefault(word, List.of());
        List<Signature> overloads = new ArrayList<>(own);
        overloads.addAll(checker.calls().availableBuiltIns(word));
        long position =
                own.isEmpty() ? Positions.NONE : own.get(0).declaration().position();
        return overloads.isEmpty() ? Optional.empty() : Optional.of(Meaning.ofFunction(overloads, position));
    }

    private Optional<Entity> keyword(String word) {
        Keyword keyword = Keywords.named(word);
        if (keyword == null
                || keyword.kind() == Keyword.Kind.RESERVED
                || keyword.missingIn(checker.dialect()) != null) {
            return Optional.empty();
        }
        return Optional.of(
                new Entity(word, keyword.type() == null ? Entity.Kind.KEYWORD : Entity.Kind.TYPE, List.of()));
    }
}

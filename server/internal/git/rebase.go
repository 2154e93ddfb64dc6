package git

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Merger knows how to merge the wiki's own files, whose paths it is given.
type Merger interface {
	Merges(path string) bool
	// Merge reports false if the two sides disagree. A missing base is "".
	Merge(ctx context.Context, path, base, ours, theirs string) (merged string, ok bool)
}

// A Conflict lists the files in which two people's changes disagree.
type Conflict struct{ Paths []string }

func (c *Conflict) Error() string {
	const shown = 10
	text := "a conflict with the remote's changes in " + strings.Join(c.Paths[:min(len(c.Paths), shown)], ", ")
	if len(c.Paths) > shown {
		text += fmt.Sprintf(" and %d more", len(c.Paths)-shown)
	}
	return text
}

// Rebase returns a commit that has head's own commits on top of onto. It only
// adds objects: no branch, index or file changes. The error may be a [Conflict].
func (r *Repo) Rebase(ctx context.Context, head, onto string, merger Merger) (string, error) {
	if _, err := r.output(ctx, "merge-base", head, onto); exitCode(err) == 1 {
		return "", errors.New("the remote's branch has no commit in common with this one")
	}
	out, err := r.output(ctx, "rev-list", "--reverse", "--topo-order", "--parents", onto+".."+head)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(out) {
		commits := strings.Fields(line)
		if len(commits) != 2 {
			return "", errors.New("the branch has a merge commit that is not pushed, which a rebase would undo")
		}
		if onto, err = r.replay(ctx, commits[0], commits[1], onto, merger); err != nil {
			return "", err
		}
	}
	return onto, nil
}

// replay returns a commit on top of onto with the change that one makes to its parent.
func (r *Repo) replay(ctx context.Context, commit, parent, onto string, merger Merger) (string, error) {
	identity := r.identity(ctx, "")
	// merge-tree finds its own base. With the same parent, onto's files give it ours.
	standIn, err := r.run(ctx, call{env: identity}, "commit-tree", "--no-gpg-sign", "-p", parent, "-m", "onto", onto+"^{tree}")
	if err != nil {
		return "", err
	}
	out, err := r.output(ctx, "merge-tree", "--write-tree", "--no-messages", "-z", commit, strings.TrimSpace(standIn))
	if exitCode(err) == 129 {
		return "", errors.New("to merge with the remote's changes takes git 2.38 or later")
	} else if err != nil && exitCode(err) != 1 {
		return "", err
	}
	merged := records(out)
	if len(merged) == 0 || err != nil && len(merged) == 1 {
		return "", &Conflict{Paths: []string{"the folders"}}
	}
	contested, err := r.contested(ctx, merged[1:], parent, commit, onto, merger)
	if err != nil {
		return "", err
	}
	tree, err := r.settle(ctx, merged[0], contested, merger)
	if err != nil {
		return "", err
	}
	if before, _ := r.line(ctx, "rev-parse", onto+"^{tree}"); before == tree {
		return onto, nil
	}
	return r.recommit(ctx, commit, tree, onto, identity)
}

// contested returns the base, our and their version of each file that git could not
// merge, and of each that both changed and that the merger would merge better.
func (r *Repo) contested(ctx context.Context, stages []string, parent, ours, theirs string, merger Merger) (map[string][3]blob, error) {
	files := map[string][3]blob{}
	for _, stage := range stages {
		info, path, _ := strings.Cut(stage, "\t")
		fields, versions := strings.Fields(info), files[path]
		versions[fields[2][0]-'1'] = blob{fields[0], fields[1]}
		files[path] = versions
	}
	ourChanges, ourErr := r.diff(ctx, parent, ours)
	theirChanges, theirErr := r.diff(ctx, parent, theirs)
	for path, own := range ourChanges {
		if other := theirChanges[path][1]; own[1].isFile() && other.isFile() && r.isMergeable(path, merger) {
			files[path] = [3]blob{own[0], own[1], other}
		}
	}
	return files, errors.Join(ourErr, theirErr)
}

func (r *Repo) isMergeable(path string, merger Merger) bool {
	within, isInRoot := strings.CutPrefix(path, r.prefix)
	return isInRoot && merger.Merges(within)
}

// settle returns the tree with the contested files as the merger has them.
func (r *Repo) settle(ctx context.Context, tree string, files map[string][3]blob, merger Merger) (string, error) {
	if len(files) == 0 {
		return tree, nil
	}
	var blobs []blob
	for path, versions := range files {
		if r.isMergeable(path, merger) {
			blobs = append(blobs, versions[:]...)
		}
	}
	texts, err := r.read(ctx, blobs...)
	if err != nil {
		return "", err
	}
	var entries strings.Builder
	conflict := new(Conflict)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		base, ours, theirs, within := files[path][0], files[path][1], files[path][2], strings.TrimPrefix(path, r.prefix)
		text, ok := "", ours.isFile() && theirs.isFile() && r.isMergeable(path, merger)
		if ok {
			text, ok = merger.Merge(ctx, within, texts[base.id], texts[ours.id], texts[theirs.id])
		}
		if !ok {
			conflict.Paths = append(conflict.Paths, within)
			continue
		}
		id := theirs.id
		if text != texts[id] {
			if id, err = r.run(ctx, call{stdin: text}, "hash-object", "-w", "--stdin"); err != nil {
				return "", err
			}
		}
		fmt.Fprintf(&entries, "%s %s\t%s\x00", ours.mode, strings.TrimSpace(id), path)
	}
	if conflict.Paths != nil {
		return "", conflict
	}
	err = r.withIndex(ctx, tree, func(index []string) (err error) {
		if _, err = r.run(ctx, call{stdin: entries.String(), env: index}, "update-index", "-z", "--index-info"); err == nil {
			tree, err = r.run(ctx, call{env: index}, "write-tree")
		}
		return err
	})
	return strings.TrimSpace(tree), err
}

// recommit makes a commit with another's author, date and message.
func (r *Repo) recommit(ctx context.Context, commit, tree, parent string, identity []string) (string, error) {
	out, err := r.output(ctx, "log", "-1", "--no-show-signature", "--date=raw", "--format=format:%an%x00%ae%x00%ad%x00%B", commit, "--")
	if err != nil {
		return "", err
	}
	about := strings.SplitN(out, "\x00", 4)
	arguments := []string{"commit-tree", "-p", parent, tree}
	if signs, _ := r.line(ctx, "config", "--type=bool", "commit.gpgSign"); signs == "true" {
		arguments = append(arguments, "--gpg-sign")
	}
	env := slices.Concat(identity, []string{"GIT_AUTHOR_NAME=" + about[0], "GIT_AUTHOR_EMAIL=" + about[1], "GIT_AUTHOR_DATE=" + about[2]})
	out, err = r.run(ctx, call{stdin: about[3], env: env}, arguments...)
	return strings.TrimSpace(out), err
}

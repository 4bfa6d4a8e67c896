// This kind of problem is a shared library that defines rookery_score.
#include "src/problems/host/host_kind.hpp"
#include "src/problems/host/library.hpp"
#include "src/problems/registry.hpp"
#include "src/problems/table_keys.hpp"
#include "src/readers/file_digest.hpp"

namespace rookery {
namespace {

class LibraryKind final : public HostKind {
  public:
    void load(const LoadContext& context) override {
        constexpr const char* key = "problem.library";
        load_common(context, key);
        load_table(context);
        path_ = context.parameters.text(key);
        // The hash must come from the file that will be loaded, and not from a checkpoint.
        context.inputs.texts.erase(key);
        context.from_file(key, context.inputs.texts, digest_of_file);
    }

    std::string name(const Parameters& /*parameters*/) const override { return path_.filename(); }
    std::string user_code() const override { return "the objective " + path_.string(); }

    std::string resume_notice(const RunFile& /*file*/) const override {
        return fmt::format("loading {}, whose hash is the one saved", path_.string());
    }

  private:
    std::unique_ptr<PointScorer> make_scorer(const Problem& problem, WorkerNumber /*worker*/) override {
        return load_library(path_, problem);
    }

    std::filesystem::path path_;
};

}  // namespace

ProblemKindInfo library_kind() {
    return {HostKind::with_host_keys(
                {{"problem.library", KeyType::path, "a shared library that defines rookery_score"}}),
            make_kind<LibraryKind>};
}

}  // namespace rookery

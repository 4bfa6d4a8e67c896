#include "mpi/task_farm.hpp"

#include <future>
#include <thread>

namespace rookery::mpi {
namespace {

constexpr auto no_task = static_cast<std::size_t>(-1);
constexpr std::chrono::milliseconds poll_period(1);

void send_number(const Communicator& ranks, std::size_t number, int to) {
    ranks.send(std::as_bytes(std::span(&number, 1)), to);
}

std::size_t receive_number(const Communicator& ranks, int from) {
    std::size_t number = 0;
    ranks.receive(std::as_writable_bytes(std::span(&number, 1)), from);
    return number;
}

void serve(const TaskFarm& farm, const Communicator& ranks) {
    for (std::size_t task = 0; (task = receive_number(ranks, 0)) != no_task;) {
        const std::string answer = farm.work(task);
        send_number(ranks, answer.size(), 0);
        ranks.send(std::as_bytes(std::span(answer)), 0);
    }
}

void direct(const TaskFarm& farm, const Communicator& ranks) {
    std::vector<std::size_t> tasks(static_cast<std::size_t>(ranks.size()));
    std::future<std::string> own;
    int busy = 0;
    const auto assign = [&](int rank) {
        const std::size_t task = tasks[static_cast<std::size_t>(rank)] = farm.next().value_or(no_task);
        busy += task == no_task ? 0 : 1;
        if (rank > 0) send_number(ranks, task, rank);
        if (rank == 0 && task != no_task) own = std::async(std::launch::async, farm.work, task);
    };
    const auto collect = [&](int rank, const std::string& answer) {
        --busy;
        farm.done(tasks[static_cast<std::size_t>(rank)], answer);
        assign(rank);
    };

    for (int rank = 0; rank < ranks.size(); ++rank) assign(rank);
    while (busy > 0) {
        while (const auto rank = ranks.waiting_sender()) {
            std::string answer(receive_number(ranks, *rank), '\0');
            ranks.receive(std::as_writable_bytes(std::span(answer)), *rank);
            collect(*rank, answer);
        }
        if (!own.valid()) {
            std::this_thread::sleep_for(poll_period);
        } else if (ranks.size() == 1 || own.wait_for(poll_period) == std::future_status::ready) {
            collect(0, own.get());
        }
    }
}

}  // namespace

void TaskFarm::run(const Communicator& ranks) const {
    ranks.is_root() ? direct(*this, ranks) : serve(*this, ranks);
}

}  // namespace rookery::mpi
